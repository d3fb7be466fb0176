import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PROJECT_ROOT } from '../../infra/build/paths';

/** Runs the command of `npm start` on a free port, and ends it once `use` has had its origin. */
export async function withDemo(dataDir, use) {
  const bin = join(PROJECT_ROOT, 'infra/cli/bin.js');
  const child = spawn(process.execPath, [bin, 'start', '--port', '0', '--data', dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 900_000,
  });
  const ended = once(child, 'exit');
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      const origin = /^Ready on (\S+)/.exec(line)?.[1];
      if (origin) return await use(origin);
    }
    throw new Error('The demo ended before it was ready');
  } finally {
    child.kill();
    await ended;
  }
}
