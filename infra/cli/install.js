// What must happen before any TypeScript can run. Needs only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../', import.meta.url));
const lockfile = `${root}package-lock.json`;
const stampFile = `${root}node_modules/.lockfile-hash`;

const lockfileHash = () => createHash('sha256').update(readFileSync(lockfile)).digest('hex');

export function markInstalled() {
  writeFileSync(stampFile, lockfileHash());
}

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 20)) {
    console.error(`Starlink Portal needs Node 20.20 or later, and this is ${process.version}.`);
    process.exit(1);
  }
}

/** Installs a checkout's dependencies when they are missing or the lockfile has changed. */
export function installDependencies() {
  requireNode();
  // An installed package has no lockfile, and npm has seen to its dependencies.
  if (!existsSync(lockfile)) return;
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === lockfileHash()) return;

  console.error('Installing dependencies…');
  // No dependency needs its install script: esbuild and LevelDB ship their binaries. The options
  // that are switched off would be inherited from an outer `npm pack` or `npm install`.
  const { status } = spawnSync(
    'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error --no-global --no-dry-run',
    { cwd: root, stdio: ['ignore', process.stderr, process.stderr], shell: true },
  );
  if (status !== 0) process.exit(status ?? 1);
  markInstalled();
}

export async function loadTypeScript() {
  const { register } = await import('tsx/esm/api');
  // By default tsx would take the tsconfig.json of the folder that the command runs in.
  register({ tsconfig: `${root}tsconfig.json` });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) installDependencies();
