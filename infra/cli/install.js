// Installs the dependencies when they are missing or the lockfile has changed. Needs only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`Starlink Portal needs Node 20.20 or later, and this is ${process.version}.`);
  process.exit(1);
}

const root = new URL('../../', import.meta.url);
const stampFile = new URL('node_modules/.lockfile-hash', root);
const hash = createHash('sha256')
  .update(readFileSync(new URL('package-lock.json', root)))
  .digest('hex');

if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== hash) {
  console.log('Installing dependencies…');
  // No dependency needs its install script: esbuild and LevelDB ship their binaries.
  const { status } = spawnSync(
    'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
    {
      cwd: fileURLToPath(root),
      stdio: 'inherit',
      shell: true,
    },
  );
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, hash);
}
