import { addEmailRecipient } from '#shared/notices/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { silenceLine } from '../../infra/simulator/conditions';
import { PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { inboxOf, runChecks } from '../support/notices';
import { TestPortal } from '../support/portal';
import { lostReads, readsSent } from './check-telemetry';

const BACKLOG = 6 * HOUR;
const ADDRESS = 'staff@example.com';

/** Lets one read through at a time, so that notices are checked at each stage of catching up. */
async function catchUp(portal) {
  const block = ({ path, reply }) => {
    if (path !== '/telemetry/stream' || reply.status !== 200) return;
    portal.faults.add({ path: /stream/, effect: { status: 503 } });
  };
  portal.simulator.on('call', block);
  for (let read = 0; read < 8; read++) {
    portal.faults.clear();
    await runChecks(portal, 1, 1, 1);
  }
  portal.simulator.off('call', block);
  portal.faults.clear();
  await runChecks(portal, 1, 2, 2);
}

async function* violationsOf(portal) {
  const inbox = inboxOf(portal, ADDRESS);
  await portal.admin(addEmailRecipient, { address: ADDRESS, kinds: ['offline', 'recovered'] });
  // The fleet's standing troubles are told first.
  await runChecks(portal, 12, 2, 2);
  inbox();

  const start = portal.clock.now();
  const [briefly, forGood] = portal.lines;
  silenceLine(portal.store, briefly.serviceLineNumber, start + HOUR, start + 3 * HOUR);
  silenceLine(portal.store, forGood.serviceLineNumber, start + 4 * HOUR);
  portal.faults.streamStalled = true;
  await runChecks(portal, ...Array(12).fill(BACKLOG / 12 / MINUTE));
  await catchUp(portal);

  const mails = inbox();
  const told = mails.map((mail) => mail.subject);
  const due = ['Test Reseller is not monitored', '1 line down, 1 account monitored again'];
  if (told.join() !== due.join() || !mails[1].text.includes(forGood.nickname)) {
    yield `After the backlog, only ${forGood.nickname} is down, but staff were told: ${told}`;
  }
  const items = await portal.storedItems();
  const lost = lostReads(portal.starlinkCalls, items).flat().length;
  if (lost > 0) yield `${lost} readings of the backlog are not stored`;
  if (items.some((item) => item.pk.startsWith('GAP#'))) yield 'The backlog left a gap';
  const periods = readsSent(portal.starlinkCalls)
    .flat()
    .filter(({ at }) => at > start)
    .map(({ at }) => Math.floor(at / PERIOD_MS));
  if (new Set(periods).size < BACKLOG / PERIOD_MS) yield 'The backlog was not read to its end';
}

/** Stalls the stream for six hours, with outages inside them, and resolves to what went wrong. */
export async function runBacklog() {
  const portal = new TestPortal();
  try {
    await portal.start({ lines: 14 });
    const violations = [];
    for await (const violation of violationsOf(portal)) violations.push(violation);
    return violations;
  } finally {
    await portal.stop();
  }
}
