import { rmSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { DEMO_PASSWORD } from '../../infra/demo/demo';
import { runCommand, scriptSession } from '../support/command';
import { ADMIN } from '../support/portal';
import { readRelease, savedReleases, unpackData } from '../support/released';

it.each(savedReleases())('`start` runs the demo from the folder of release %s', async (version) => {
  const dataDir = unpackData(version);
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
  const run = await runCommand(['start', '--port', '0', '--data', dataDir]);
  expect(run.origin, run.output).toBeDefined();

  const call = await scriptSession(run.origin, ADMIN, DEMO_PASSWORD);
  const { finalisedMonth, requests } = readRelease(version, 'left.json');
  expect((await call(`/statements/months/${finalisedMonth}/rows`)).total).toBeGreaterThan(0);
  const halfway = () => call(`/requests/${requests.halfway.requestId}`);
  await expect.poll(halfway, { timeout: 120_000, interval: 500 }).toMatchObject({
    status: 'completed',
  });
});
