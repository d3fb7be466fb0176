import { beforeAll, expect, it } from 'vitest';
import { listAttention } from '#shared/attention/contracts';
import * as downtime from '#shared/downtime/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { getUptimeReport } from '#shared/reports/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { getLineVerdict } from '#shared/verdict/contracts';
import { inboxOf, runChecks } from '../support/notices';
import { usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

// It is 17:50 in Harare. To keep the test short, the night there lasts from 18:00 to 19:00.
const portal = usePortal({ lines: 1, connected: false, now: '2027-03-11T15:50:00Z' });
const HOURS = {
  type: 'hours',
  timeZone: 'Africa/Harare',
  days: [0, 1, 2, 3, 4, 5, 6],
  on: '19:00',
  off: '18:00',
};
const inbox = inboxOf(portal, 'staff@example.com');
const sites = {};
const seen = {};

const call = (operation, name, input = {}) =>
  portal.admin(operation, { serviceLineNumber: sites[name].serviceLineNumber, ...input });
const minutesOf = ({ downMs, expectedMs, outageCount }) => ({
  down: Math.round(downMs / MINUTE),
  expected: Math.round(expectedMs / MINUTE),
  outageCount,
});
const windowOf = (requestId, from, to) => ({
  requestId,
  from: toIso(from),
  to: toIso(to),
  reason: 'New mast',
});

async function look() {
  const { items } = await portal.admin(listAttention, { kind: 'down' });
  return { down: items.map((row) => row.nickname).sort(), rows: items, mail: inbox() };
}

beforeAll(async () => {
  ['solar', 'dead', 'backup', 'works', 'plain', 'spare'].forEach((name, at) => {
    sites[name] = new Site(portal, { name, latitude: 10, longitude: at * 5 + 1 });
  });
  for (const name of ['solar', 'works', 'plain']) sites[name].silent(15, 65);
  for (const name of ['dead', 'backup']) sites[name].silent(15);
  sites.fitful = new Site(portal, { name: 'fitful', latitude: 20, longitude: 1 });
  sites.fitful.silent(2, 9).silent(12, 19).silent(24, 31);
  const village = { east: sites.plain.neighbour(5), west: sites.plain.neighbour(6) };
  for (const [name, site] of Object.entries(village)) sites[name] = site.silent(15, 65);
  await portal.connect();
  await portal.admin(addEmailRecipient, { address: 'staff@example.com', kinds: ['offline'] });
  for (const name of ['solar', 'dead', 'east', 'west']) {
    await call(downtime.setSchedule, name, { schedule: HOURS });
  }
  for (const name of ['backup', 'fitful']) {
    await call(downtime.setSchedule, name, { schedule: { type: 'on_demand' } });
  }
  const { works } = sites;
  await call(downtime.addMaintenance, 'works', windowOf('mast', works.time(10), works.time(70)));

  await runChecks(portal, 1, 39, 2);
  seen.night = await look();
  seen.nightVerdict = await call(getLineVerdict, 'solar');
  seen.amongSolar = await call(getLineVerdict, 'plain');
  seen.fitful = await call(getLineVerdict, 'fitful');
  seen.nightUptime = await call(getLineUptime, 'solar');
  await runChecks(portal, 38, 2);
  seen.dawn = await look();
  await runChecks(portal, 16, 2);
  seen.morning = await look();
  seen.morningVerdict = await call(getLineVerdict, 'dead');
  seen.report = await portal.admin(getUptimeReport, { by: 'line', month: '2027-03' });
}, 120_000);

it('reports only the line that nobody expected to be off', () => {
  expect(seen.night.down).toEqual(['plain']);
  expect(seen.night.mail.map(({ subject }) => subject)).toEqual(['plain is down']);
  expect(seen.nightVerdict).toMatchObject({
    headline: 'Off as expected: outside its operating hours',
    evidence: [expect.any(String), 'It is due back in 28 min.'],
  });
  expect(seen.nightUptime).toMatchObject({ ongoing: null, outages: [], uptimePercent: 100 });
});

it('takes no expected silence as evidence of a fault', () => {
  expect(seen.amongSolar.kind).toBe('not_known');
  expect(seen.fitful.kind).toBe('restarted');
  expect(seen.fitful.evidence.join()).not.toContain('outage');
});

it('reports a site that fails to come back, once it has had time to wake', () => {
  expect(seen.dawn).toMatchObject({ down: [], mail: [] });
  expect(seen.morning.rows).toMatchObject([
    { nickname: 'dead', since: '2027-03-11T17:00:00.000Z' },
  ]);
  expect(seen.morning.mail.map(({ text }) => text)).toEqual([
    expect.stringContaining('Offline since 2027-03-11 17:00 UTC. It did not come back when due.'),
  ]);
  expect(seen.morningVerdict.evidence).toContain(
    'It went off as expected, and was due back 30 min ago.',
  );
});

it('shows expected time apart in uptime', () => {
  const byName = Object.fromEntries(seen.report.items.map((row) => [row.name, minutesOf(row)]));
  expect(byName).toMatchObject({
    solar: { down: 0, expected: 50, outageCount: 0 },
    works: { down: 0, expected: 50, outageCount: 0 },
    backup: { down: 0, expected: 85, outageCount: 0 },
    dead: { down: 30, expected: 55, outageCount: 1 },
    plain: { down: 50, expected: 0, outageCount: 1 },
  });
});

it('leaves past uptime alone when the hours change, unless asked to count back', async () => {
  const uptime = async () => minutesOf(await call(getLineUptime, 'plain'));
  await call(downtime.setSchedule, 'plain', { schedule: HOURS });
  expect(await uptime()).toEqual({ down: 50, expected: 0, outageCount: 1 });
  await call(downtime.setSchedule, 'plain', { schedule: HOURS, daysBack: 1 });
  await call(downtime.setSchedule, 'plain', { schedule: { type: 'always' } });
  expect(await uptime()).toEqual({ down: 0, expected: 50, outageCount: 0 });
});

it('plans a window once however often it is sent, and calls it off', async () => {
  const now = portal.clock.now();
  const window = windowOf('once', now + DAY, now + 2 * DAY);
  await call(downtime.addMaintenance, 'spare', window);
  expect((await call(downtime.addMaintenance, 'spare', window)).windows).toHaveLength(1);
  await expect(
    call(downtime.addMaintenance, 'spare', { ...window, reason: 'Other' }),
  ).rejects.toMatchObject({ status: 409 });
  expect((await call(downtime.endMaintenance, 'spare', { windowId: 'once' })).windows).toEqual([]);
});

it.each([
  [-2, -1, 'Choose an end in the future, after the start'],
  [1, 33, 'A window lasts at most 31 days'],
])('refuses a window from day %i to day %i', async (from, to, message) => {
  const now = portal.clock.now();
  const window = windowOf('bad', now + from * DAY, now + to * DAY);
  await expect(call(downtime.addMaintenance, 'spare', window)).rejects.toMatchObject({
    fields: { to: message },
  });
});
