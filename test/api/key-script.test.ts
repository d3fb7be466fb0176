import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { createApiKey } from '#shared/api-keys/contracts';
import { listClients } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { listPayments } from '#shared/payments/contracts';
import { listEventWebhooks } from '#shared/webhooks/contracts';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { startReceiver } from '../support/notices';
import { usePortal } from '../support/portal';

// The script listens for itself, on a port that was free a moment ago.
const { receiver, close } = await startReceiver();
close();
const portal = usePortal({ lines: 1, environment: { WEBHOOK_TEST_ORIGIN: receiver.origin } });

it("runs the integration guide's script as written, with only a key", async () => {
  const [, section] = readFileSync('docs/integration.md', 'utf8').split('## A script with a key');
  const [, script] = /```sh\n(.+?)```/s.exec(section);
  const scopes = [...section.split('\n\n')[1].matchAll(/`([a-z]+)`/g)].map(([, scope]) => scope);
  const { secret } = await portal.admin(createApiKey, { name: 'CRM', scopes });
  addSpareKit(portal.store, 'KIT00000011');

  const env = {
    PATH: process.env.PATH,
    KEY: secret,
    PORTAL: portal.origin,
    PORT: String(receiver.port),
  };
  const { stdout } = await promisify(execFile)('sh', ['-c', script], { env, timeout: 90_000 });
  const printed = Object.fromEntries(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split(' ')),
  );

  const clientId = printed.client;
  expect((await portal.admin(listClients, { externalId: 'CRM-42' })).items).toMatchObject([
    { clientId },
  ]);
  expect(await portal.admin(getLine, { serviceLineNumber: printed.line })).toMatchObject({
    clientId,
    nickname: 'Example Farms Office',
  });
  expect((await portal.admin(listPayments)).items).toMatchObject([
    { paymentId: printed.payment, clientId, amount: '250.00' },
  ]);
  expect((await portal.admin(listEventWebhooks)).items).toEqual([]);
}, 120_000);
