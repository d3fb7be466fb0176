import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

/** Half of what the jobs have at this size. The rest is for the fleet and for Node itself. */
const HEAP_MB = 512;

it('reconciles four invoices of 60,000 lines in half the memory of a job', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    `--max-old-space-size=${HEAP_MB}`,
    '--import=tsx',
    'test/stress/reconcile-fleet.ts',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    matched: Array(4).fill('1950000.00'),
    amounts: Array(8).fill('1.00'),
  });
}, 300_000);
