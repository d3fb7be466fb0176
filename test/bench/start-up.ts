import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { LAMBDAS_DIR, LOCAL_ASSEMBLY_DIR, PROJECT_ROOT, WEB_DIR } from '../../infra/build/paths';

async function secondsUntilReady(dataDir) {
  const startedAt = performance.now();
  const command = [
    join(PROJECT_ROOT, 'infra/cli/bin.js'),
    'start',
    '--port',
    '0',
    '--data',
    dataDir,
  ];
  const child = spawn(process.execPath, command, {
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 600_000,
  });
  const ended = once(child, 'exit');
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      if (line.startsWith('Ready on')) return (performance.now() - startedAt) / 1000;
    }
    throw new Error('The demo ended before it was ready');
  } finally {
    child.kill();
    await ended;
  }
}

/** The demo's first start, which builds everything and seeds its data, and the next. */
export async function measureStartUp() {
  for (const built of [LAMBDAS_DIR, WEB_DIR, LOCAL_ASSEMBLY_DIR])
    rmSync(built, { recursive: true, force: true });
  const dataDir = mkdtempSync(join(tmpdir(), 'starlink-bench-'));
  try {
    return { first: await secondsUntilReady(dataDir), later: await secondsUntilReady(dataDir) };
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}
