import { exec } from 'node:child_process';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { IS_CHECKOUT, PROJECT_ROOT, WEB_DIR } from './paths';

const run = promisify(exec);

async function buildIn(cwd: string): Promise<void> {
  // Vite builds React's development code under any other NODE_ENV, such as a test runner's.
  const env = { ...process.env, NODE_ENV: 'production' };
  await run('node node_modules/vite/bin/vite.js build web --outDir ../.build/web', { cwd, env });
}

/** A package does not depend on what builds its web app, so that is fetched into a scratch copy. */
async function buildInCopy(): Promise<void> {
  console.error('This package was installed unbuilt. Fetching what builds it, once…');
  const copy = await mkdtemp(join(tmpdir(), 'starlink-portal-build-'));
  try {
    for (const name of ['web', 'shared', 'package.json', 'tsconfig.json']) {
      await cp(join(PROJECT_ROOT, name), join(copy, name), { recursive: true });
    }
    const options = '--include=dev --ignore-scripts --no-audit --no-fund --no-global --prefix .';
    await run(`npm install ${options} --loglevel=error`, { cwd: copy });
    await buildIn(copy);
    await cp(join(copy, '.build/web'), WEB_DIR, { recursive: true });
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

export function buildWeb(): Promise<void> {
  return IS_CHECKOUT ? buildIn(PROJECT_ROOT) : buildInCopy();
}
