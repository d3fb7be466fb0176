import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { operations } from '#shared/api/operations';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { seedDemo } from '../../../infra/demo/seed';
import { functions } from '../../../infra/local/functions';
import { silenceLine, terminalsOf } from '../../../infra/simulator/conditions';
import { addDemoAccount } from '../../../infra/simulator/demo/fleet';
import { addDemoSpareKits, addSpareKit } from '../../../infra/simulator/demo/spare-kits';
import { terminals } from '../../../infra/simulator/records';
import { setUsageFault } from '../../../infra/simulator/usage/controls';
import { scratchFolder } from '../../support/portal';
import { activation, runRequest } from '../../support/requests';

/** A few minutes before an hour, so that little telemetry is enough for an hourly roll-up. */
const START = '2026-03-12T08:54:00Z';
/** The smallest fleet on which every step of the demo has a line to work on. */
const LINES = 29;

export const callOn = (portal) => (id, input) =>
  portal.admin(
    operations.find((each) => each.id === id),
    input,
  );

export const terminalOf = (portal, { serviceLineNumber }) => ({
  serviceLineNumber,
  terminalId: terminalsOf(portal.store, serviceLineNumber)[0].userTerminalId,
});

/** The simulator gives each line a pool of its own, so its replies are altered to name one. */
function shareOnePool({ reply }) {
  const rename = (value) => {
    if (typeof value !== 'object' || value === null) return;
    if (value.dataPoolId) value.dataPoolId = 'POOL-shared';
    Object.values(value).forEach(rename);
  };
  rename(reply.body);
}

async function startDemo(portal, environment) {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, 'portal.json'), JSON.stringify({ mode: 'demo' }));
  // A month of charts for every line would take megabytes. One line gets a few readings below.
  writeFileSync(join(dataDir, 'demo.json'), JSON.stringify(['telemetry-history']));
  const stock = ({ store, now }) =>
    addDemoSpareKits(store, addDemoAccount(store, 'Example Reseller', LINES, now()).accountNumber);
  await portal.open(dataDir, { now: START, environment, stock });
  portal.simulator.on('call', shareOnePool);
  const { host, simulator } = portal;
  const finish = await seedDemo({ host, simulator, call: portal.admin });
  await finish();
  await portal.settle();
}

async function collectTelemetry(portal) {
  const { store, clock, lines, accountNumber } = portal;
  const readings = [3 * DAY, 2 * HOUR].map((age) => [clock.now() - age, 90, 12, 30, 0, 0, 1]);
  const past = { ...terminalOf(portal, lines[0]), readings };
  await functions.of(portal.host).invoke('telemetry-import', past);

  // A dish that the portal has not heard of yet, a line that goes down, and a read that is lost.
  const stray = addSpareKit(store, 'KIT80000001', accountNumber);
  const { serviceLineNumber } = lines[4];
  terminals(store).put(stray.userTerminalId, { ...stray, serviceLineNumber });
  silenceLine(store, lines[1].serviceLineNumber, clock.now() + MINUTE);
  await portal.passTime(2 * MINUTE);
  portal.faults.add({ path: /^\/telemetry\/stream/, times: 1, effect: 'reply-lost' });
  await portal.passTime(MINUTE);
  await portal.passTime(12 * MINUTE);
  for (const schedule of ['telemetry-roll-up', 'notices', 'upkeep', 'health'])
    await portal.fire(schedule);
}

/** The open month's draft gets flags, as one client pays in a currency that has no rate. */
async function flagDraft(portal) {
  const call = callOn(portal);
  const { clientId } = await call('getLine', portal.lines[0]);
  const { items } = await call('listPriceItems');
  for (const { itemId } of items.filter((item) => item.productType === 'Services'))
    await call('setClientPrice', { clientId, itemId, price: '100', currency: 'GBP' });
  await call('draftStatements', { month: '2026-03' });
  await portal.settle();
  assert.notEqual((await call('listStatementFlags', { month: '2026-03' })).total, 0);
}

/** Runs the demo, and adds what it lacks. Resolves to a webhook call as its receiver got it. */
export async function runBusiness(portal) {
  let webhook;
  const receiver = createServer(async (request, response) => {
    webhook = { headers: request.headers, body: JSON.parse(await text(request)) };
    response.end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  // A portal without this setting refuses the address, so the saved recipient is never called.
  const origin = `http://127.0.0.1:${receiver.address().port}`;
  await startDemo(portal, { WEBHOOK_TEST_ORIGIN: origin });

  const call = callOn(portal);
  const { recipientId } = await call('addWebhook', { address: origin, kinds: ['recovered'] });
  await call('sendTestNotice', { recipientId });
  await call('deleteClient', await portal.addClient('Example Former Client'));
  await runRequest(portal, activation(portal, { requestId: 'completed-activation' }));
  const { serviceLineNumber } = portal.lines[11];
  setUsageFault(portal.store, serviceLineNumber, 'garbled');
  await call('startUsageRound', {});
  await portal.settle();
  setUsageFault(portal.store, serviceLineNumber, null);
  await flagDraft(portal);
  await collectTelemetry(portal);
  await call('removeTerminal', terminalOf(portal, portal.lines[11]));
  receiver.close();
  return webhook;
}
