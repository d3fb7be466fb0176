import { randomUUID } from 'node:crypto';
import { beforeAll, expect, it } from 'vitest';
import { assignRows, listAttention } from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import * as incidents from '#shared/incidents/contracts';
import { addEmailRecipient, muteLine } from '#shared/notices/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { getLineVerdict } from '#shared/verdict/contracts';
import { eventBus } from '../../infra/local/event-bus';
import { restoreLine } from '../../infra/simulator/conditions';
import { inboxOf, runChecks } from '../support/notices';
import { usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

const portal = usePortal({ lines: 1, connected: false, now: '2027-03-11T10:00:00Z' });
const { admin } = portal;
const NAMES = ['staff', 'clinics', 'farms', 'quiet', 'elsewhere'];
const as = (name) => portal.as(`${name}@example.com`);
const inboxes = NAMES.map((name) => [name, inboxOf(portal, `${name}@example.com`)]);
const clients = {};
/** What each stage showed, all read beforehand, as the clock only moves one way. */
const seen = {};
let region, village, incidentId;

function sitesAt(name, count, placeOf) {
  return Array.from({ length: count }, (_, at) => {
    return new Site(portal, { name: `${name} ${at}`, routers: 0, ...placeOf(at) });
  });
}

const restore = (sites) =>
  sites.forEach((site) => restoreLine(portal.store, site.serviceLineNumber, portal.clock.now()));
const refusal = (promise) =>
  promise.then(
    () => null,
    ({ status, fields }) => ({ status, fields }),
  );
const post = (update) =>
  admin(incidents.postIncidentUpdate, { incidentId, requestId: randomUUID(), ...update });

async function look() {
  const mail = inboxes.map(([name, inbox]) => [
    name,
    inbox().filter(({ subject }) => !/nvit/.test(subject)),
  ]);
  return {
    mail: Object.fromEntries(mail.filter(([, received]) => received.length > 0)),
    counts: (await admin(listAttention)).counts,
    open: (await admin(incidents.listIncidents)).items,
  };
}

async function setUp() {
  const around = (latitude, longitude, step) => (at) => ({
    latitude: latitude + (at % 15) * step,
    longitude: longitude + Math.floor(at / 15) * step,
  });
  region = sitesAt('Region', 200, around(-16, 33, 0.1));
  village = sitesAt('Village', 6, around(30, 5, 0.01));
  const scattered = sitesAt('Scattered', 20, (at) => ({ latitude: 10, longitude: at * 3 - 70 }));
  sitesAt('Stored', 8, around(50, 10, 0.01)).forEach((site) => site.silent(-600));
  scattered.forEach((site) => site.silent(2));
  region.forEach((site, at) => site.silent(20 + at / 100));
  village.forEach((site) => site.silent(75));
  await portal.connect();

  const held = {
    clinics: region.slice(0, 3),
    farms: region.slice(3, 5),
    quiet: region.slice(5, 6),
    elsewhere: village.slice(0, 1),
  };
  for (const [name, sites] of Object.entries(held)) {
    clients[name] = (await portal.addClient(name, sites)).clientId;
    await portal.addUser(`${name}@example.com`, 'client', [clients[name]]);
  }
  for (const name of NAMES) {
    const address = `${name}@example.com`;
    await admin(addEmailRecipient, {
      address,
      clientId: clients[name] ?? null,
      kinds: ['offline', 'recovered'],
    });
  }
  const until = toIso(portal.clock.now() + DAY);
  await admin(muteLine, { serviceLineNumber: region[5].serviceLineNumber, until });
  await look();
}

async function workOnIt() {
  const tech = await portal.addUser('tech@example.com', 'tech_admin');
  await admin(assignRows, { rowIds: [`incident.${incidentId}`], ownerId: tech.userId });
  const forAll = { requestId: 'once', text: 'The grid is down.', audience: 'customers' };
  await post(forAll);
  await post(forAll);
  seen.reused = await refusal(post({ ...forAll, text: 'Something else' }));
  await post({ text: 'A generator is coming.', audience: 'customers', clientId: clients.clinics });
  await post({ text: 'Farms owe us money.', audience: 'staff' });
  seen.stranger = await refusal(
    post({ text: 'Hello', audience: 'customers', clientId: clients.elsewhere }),
  );
  await runChecks(portal, 0, 2);
  seen.updated = await look();
  seen.forStaff = await admin(incidents.getIncident, { incidentId });
  seen.forFarms = await Promise.all([
    as('farms')(incidents.getIncident, { incidentId }),
    as('farms')(incidents.listIncidentLines, { incidentId }),
    as('farms')(incidents.listIncidents, {}),
    as('farms')(listAttention, {}),
    as('farms')(getLineVerdict, { serviceLineNumber: region[3].serviceLineNumber }),
  ]);
  seen.askedForOthers = await as('farms')(incidents.listIncidents, { clientId: clients.clinics });
  seen.forStranger = await refusal(as('elsewhere')(incidents.getIncident, { incidentId }));
}

async function handOver({ serviceLineNumber }) {
  await admin(unassignLine, { clientId: clients.quiet, serviceLineNumber });
  await admin(assignLines, {
    clientId: clients.elsewhere,
    serviceLineNumbers: [serviceLineNumber],
  });
  seen.handedOver = {
    earlier: await refusal(as('quiet')(incidents.getIncident, { incidentId })),
    later: await refusal(as('elsewhere')(incidents.getIncident, { incidentId })),
    rows: (await as('elsewhere')(listAttention, {})).counts,
  };
}

beforeAll(async () => {
  await setUp();
  await runChecks(portal, 1, 14, 2);
  seen.scattered = await look();
  const hints = [];
  eventBus.of(portal.host).observer.on('event', ({ detail }) => hints.push(detail));
  await runChecks(portal, 9, 1, 1, 3, 2);
  seen.alertHints = hints.filter(({ topics }) => topics?.includes('alerts'));
  seen.failed = await look();
  incidentId = seen.failed.open[0].incidentId;
  seen.checkCost = await portal.measure(() => portal.fire('notices'));
  await workOnIt();
  await handOver(region[5]);

  restore(region.slice(3, 5));
  await runChecks(portal, 1, 2);
  seen.farmsBack = await look();
  restore(region.slice(0, 197));
  await runChecks(portal, 1, 2);
  seen.mostlyBack = await look();
  await runChecks(portal, 14, 2);
  seen.ended = await look();

  await runChecks(portal, 26);
  const [second] = (await look()).open;
  await admin(incidents.endIncident, { incidentId: second.incidentId });
  await runChecks(portal, 1);
  seen.endedByHand = await look();

  portal.clock.advance(8 * DAY);
  await portal.fire('notices');
  seen.past = (await admin(incidents.listIncidents, { state: 'ended' })).items;
  seen.tooLate = await refusal(post({ text: 'Late', audience: 'staff' }));
}, 300_000);

const subjectsOf = ({ mail }) =>
  Object.fromEntries(Object.entries(mail).map(([name, all]) => [name, all.map((m) => m.subject)]));

it('makes no incident of 20 unrelated failures, or of 8 dishes that were never on', () => {
  expect(seen.scattered.open).toEqual([]);
  expect(seen.scattered.counts.down).toBe(28);
});

it('tells the open pages of its clients, and of no other, that an incident has begun', () => {
  const told = new Set(seen.alertHints.flatMap(({ clientIds }) => clientIds));
  expect(told).toEqual(new Set([clients.clinics, clients.farms, clients.quiet]));
});

it('makes one row and one notice of 200 lines that fail in a region', () => {
  expect(seen.failed.open).toMatchObject([{ scope: 'area', lineCount: 200, downCount: 200 }]);
  expect(seen.failed.counts).toMatchObject({ incident: 1, down: 28 });
  expect(subjectsOf(seen.failed)).toEqual({
    staff: [expect.stringMatching(/^Outage near \S+ is ongoing$/)],
    clinics: ['Area outage is ongoing'],
    farms: ['Area outage is ongoing'],
  });
  expect(seen.failed.mail.staff[0].text).toContain('200 of the 200 lines');
  expect(seen.failed.mail.farms[0].text).toContain('wider outage: Region 3, Region 4.');
});

it('writes nothing but its lease at a check that finds no change', () => {
  expect(seen.checkCost.writeUnits).toBeLessThanOrEqual(2);
});

it('shows staff the owner, every update once, and every place', () => {
  expect(seen.forStaff.owner.name).toBe('tech@example.com');
  expect(seen.forStaff.updates.map(({ audience, clientName }) => [audience, clientName])).toEqual([
    ['staff', null],
    ['customers', 'clinics'],
    ['customers', null],
  ]);
  expect(seen.forStaff.markers).toHaveLength(200);
  expect(seen.reused.status).toBe(409);
  expect(seen.stranger.fields).toEqual({
    clientId: 'Choose a client with a line in this incident',
  });
});

it('shows a customer its own lines and the updates meant for it, and nothing else', () => {
  const [incident, lines, list, attention, verdict] = seen.forFarms;
  expect(incident).toMatchObject({ lineCount: 2, updates: [{ text: 'The grid is down.' }] });
  expect(incident.markers).toHaveLength(2);
  expect(lines.items.map(({ nickname }) => nickname).sort()).toEqual(['Region 3', 'Region 4']);
  expect([list.total, attention.counts]).toEqual([1, { incident: 1 }]);
  expect(verdict.evidence).toContain('Latest update: The grid is down.');
  expect(JSON.stringify(seen.forFarms)).not.toMatch(/generator|owe us|clinics|tech@|admin|near/);
  expect([seen.askedForOthers.total, seen.forStranger.status]).toEqual([0, 404]);
});

it('mails each update to those whom it is meant for', () => {
  const { clinics, farms, ...others } = seen.updated.mail;
  expect(others).toEqual({});
  expect(clinics.map(({ text }) => text)).toEqual([expect.stringMatching(/grid[^]+generator/)]);
  expect(farms.map(({ text }) => text)).toEqual([expect.stringContaining('The grid is down.')]);
  expect(farms[0].text + clinics[0].text).not.toContain('owe us');
  expect(farms[0].text).not.toContain('generator');
});

it('shows the incident to neither client of a line that changes hands in it', () => {
  expect(seen.handedOver).toMatchObject({ earlier: { status: 404 }, later: { status: 404 } });
  expect(seen.handedOver.rows).toEqual({ down: 1 });
});

it('tells a customer when its own lines are back, while the incident goes on', () => {
  expect(subjectsOf(seen.farmsBack)).toEqual({ farms: ['Area outage is over'] });
  expect(seen.farmsBack.mail.farms[0].text).toContain('Your 2 lines are back online');
  expect(seen.farmsBack.open).toMatchObject([{ downCount: 198 }]);
});

it('ends a while after most lines are back, and reports the rest one by one', () => {
  expect(seen.mostlyBack.open).toMatchObject([{ downCount: 3 }]);
  expect(seen.ended.open).toEqual([]);
  expect(seen.ended.counts.down).toBe(28 + 3);
  expect(subjectsOf(seen.ended)).toEqual({ staff: ['3 lines down, 1 incident over'] });
});

it('does not open again what someone has ended', () => {
  expect(seen.endedByHand.open).toEqual([]);
  expect(seen.endedByHand.counts.down).toBe(28 + 3 + 6);
});

it('keeps past incidents, which take no more updates after a week', () => {
  expect(seen.past).toMatchObject([
    { lineCount: 6, endedBy: expect.any(String), acceptsUpdates: false },
    { lineCount: 200, endedBy: null },
  ]);
  expect(seen.tooLate.status).toBe(409);
});
