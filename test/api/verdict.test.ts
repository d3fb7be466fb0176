import { beforeAll, describe, expect, it } from 'vitest';
import { assignLines, unassignLine, updateClient } from '#shared/clients/contracts';
import { updateLineDetails } from '#shared/fleet-table/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { rebootTerminal } from '#shared/telemetry/contracts';
import { MINUTE } from '#shared/time/durations';
import { getLineVerdict, VERDICT_KINDS } from '#shared/verdict/contracts';
import { usePortal } from '../support/portal';
import { addProposed } from '../support/suspension';
import { SCENARIOS, Site, STOPS } from '../support/verdict-scenarios';

const CUSTOMER = 'customer@example.com';
const portal = usePortal({ lines: 1, connected: false, now: '2026-12-15T10:00:00Z' });

const sites = new Map();
/** Verdicts by story, all read beforehand, as the clock only moves one way. */
const staff = {};
const customer = {};
const seen = {};

/** Each site is over 200 km from the others. */
function addSite(name, options = {}) {
  const place = { latitude: 10, longitude: sites.size * 2 - 70 };
  const site = new Site(portal, { name, ...place, ...options });
  sites.set(name, site);
  return site;
}

const verdictOf = ({ serviceLineNumber }, call = portal.admin) =>
  call(getLineVerdict, { serviceLineNumber });

/** Lines that are the customer's from the start, and lines that become theirs at the end. */
function addCustomerSites() {
  const alone = addSite('among strangers').silent(30).among(1, [29, 31]);
  const paired = addSite('beside its own').silent(8).among(2);
  const rebooted = addSite('rebooted by staff').calls(20, rebootTerminal);
  const inherited = [
    addSite('inherited silent').silent(6).alerts('power_disconnect_detected'),
    addSite('inherited unstable').silent(2, 9).silent(12, 19).silent(24, 31),
    addSite('inherited rebooted').calls(20, rebootTerminal),
    addSite('inherited nearly used up').used(190),
  ];
  return { own: [alone, paired, paired.neighbour(30), rebooted], inherited };
}

async function playStories() {
  let minute = 0;
  for (const stop of STOPS) {
    await portal.passTime((stop - minute) * MINUTE);
    minute = stop;
    const due = [...sites.values()].flatMap(({ acts }) =>
      acts.filter((act) => act.minute === stop),
    );
    for (const { act } of due) await act();
  }
}

async function handOver(inherited, from, to) {
  const serviceLineNumbers = inherited.map((site) => site.serviceLineNumber);
  for (const serviceLineNumber of serviceLineNumbers) {
    await portal.admin(updateLineDetails, { serviceLineNumber, siteContact: 'Earlier Keeper' });
    await portal.admin(unassignLine, { clientId: from.clientId, serviceLineNumber });
  }
  await portal.admin(assignLines, { clientId: to.clientId, serviceLineNumbers });
}

async function suspendAndRestore(site) {
  const debtor = await addProposed(portal, 'Debtor', [site]);
  seen.proposed = await verdictOf(site);
  await debtor.approve();
  seen.suspended = await verdictOf(site);
  await debtor.pay('15.00');
  await portal.fire('suspensions');
  seen.partlyPaid = await verdictOf(site);
  portal.faults.add({
    times: 20,
    method: 'POST',
    path: /user-terminals/,
    effect: { refusal: 'Not now' },
  });
  await debtor.pay('100.00');
  await portal.fire('suspensions');
  seen.restoring = await verdictOf(site);
}

beforeAll(async () => {
  for (const [, ...stories] of Object.values(SCENARIOS)) {
    for (const { name, tell, options } of stories) tell(addSite(name, options));
  }
  const { own, inherited } = addCustomerSites();
  const debtor = addSite('debtor');
  await portal.connect();
  const earlier = await portal.addClient('Earlier Client', inherited);
  const client = await portal.addClient('Example Lodges', own);
  await portal.admin(updateClient, {
    ...client,
    contactPhone: '+1 555 555 0100',
    notes: 'Slow payer',
  });
  await portal.addUser(CUSTOMER, 'client', [client.clientId]);
  await playStories();
  await portal.fire('notices');
  await handOver(inherited, earlier, client);

  for (const [name, site] of sites) staff[name] = await verdictOf(site);
  for (const site of [...own, ...inherited])
    customer[site.name] = await verdictOf(site, portal.as(CUSTOMER));
  const silent = sites.get('stopped with its router, alone');
  seen.uptime = await portal.admin(getLineUptime, { serviceLineNumber: silent.serviceLineNumber });
  const calls = portal.starlinkCalls.length;
  seen.cost = await portal.measure(() => verdictOf(silent));
  seen.starlinkCalls = portal.starlinkCalls.length - calls;

  portal.clock.advance(6 * MINUTE);
  seen.uncollected = await verdictOf(silent);
  await suspendAndRestore(debtor);
}, 300_000);

describe.each(Object.entries(SCENARIOS))('%s', (kind, [fix, story, lookAlike]) => {
  it(`is the verdict for "${story.name}"`, () => {
    const verdict = staff[story.name];
    expect({ kind: verdict.kind, fix: verdict.fix?.action ?? null }).toEqual({ kind, fix });
    expect(verdict.tone === 'good').toBe(kind === 'healthy');
  });

  it(`is not the verdict for "${lookAlike.name}"`, () => {
    expect(lookAlike.kind).not.toBe(kind);
    expect(staff[lookAlike.name].kind).toBe(lookAlike.kind);
  });
});

it('has a story for every kind', () => {
  const toldBelow = ['not_monitored', 'suspended', 'restoring'];
  expect([...Object.keys(SCENARIOS), ...toldBelow].sort()).toEqual(VERDICT_KINDS.toSorted());
});

it('blames nothing on a site while the portal is not collecting', () => {
  expect(staff['stopped with its router, alone'].kind).toBe('site_power');
  expect(seen.uncollected).toMatchObject({ kind: 'not_monitored', tone: 'info' });
});

it('says suspended from the cut and not before, and restoring once all is paid and not before', () => {
  expect(seen.proposed.kind).toBe('not_monitored');
  expect(seen.suspended).toMatchObject({ kind: 'suspended', fix: { action: 'settle_account' } });
  expect(seen.partlyPaid.kind).toBe('suspended');
  expect(seen.restoring.kind).toBe('restoring');
  expect(seen.restoring.evidence.join()).toContain('Not now');
});

it('gives its reasons in plain words', () => {
  expect(staff['stopped with its router, alone']).toMatchObject({
    headline:
      'Probably site power: dish and router stopped together, and 3 lines within 50 km are up',
    evidence: [
      expect.stringMatching(/^The dish last reported 3\d min ago/),
      'It gave no alert before it stopped.',
    ],
    planName: 'Local Priority',
  });
  expect(staff['throttled at 100%'].evidence[1]).toMatch(/^200 of 200 GB used \(100%\)/);
  expect(staff['throttled before the usage shows it'].evidence).toContain(
    'The usage figures may be behind the dish.',
  );
  const routerId = sites.get('mesh router silent').routerId(1);
  expect(staff['mesh router silent']).toMatchObject({
    headline: `Probably no WiFi in part of the site: mesh router ${routerId.slice(-8)} is silent`,
    fix: { targetId: routerId },
  });
});

it("puts a line's downtime on the day that it fell on", () => {
  const down = seen.uptime.days.filter(({ downMs }) => downMs > 0);
  expect(down.map(({ date, downMs }) => [date, Math.round(downMs / (10 * MINUTE))])).toEqual([
    ['2026-12-15', 3],
  ]);
});

it('costs at most 25 read units, and no call to Starlink', () => {
  expect(seen.cost.readUnits).toBeLessThanOrEqual(25);
  expect(seen.starlinkCalls).toBe(0);
});

describe("a client's verdict", () => {
  it("reasons from the client's own lines only", () => {
    expect(staff['among strangers'].kind).toBe('area_outage');
    expect(customer['among strangers'].kind).toBe('not_known');
    expect(staff['beside its own'].headline).toContain('3 lines within 50 km are up');
    expect(customer['beside its own'].headline).toContain(
      '1 of your other lines within 50 km is up',
    );
  });

  it('names no member of staff, and has nothing of our record of the client', () => {
    expect(staff['rebooted by staff'].evidence[0]).toMatch(/^A reboot was sent by \S+/);
    expect(staff['rebooted by staff'].contact.phone).toBe('+1 555 555 0100');
    expect(customer['rebooted by staff'].evidence[0]).toMatch(/^A reboot was sent \d+ min ago/);
    expect(JSON.stringify(customer)).not.toMatch(/admin|Slow payer|555 0100|Earlier|\$|USD/);
  });

  it.each([
    ['inherited silent', 'site_power', 'never_seen'],
    ['inherited unstable', 'unstable', 'healthy'],
    ['inherited rebooted', 'restarted', 'healthy'],
    ['inherited nearly used up', 'low_data', 'healthy'],
  ])('has nothing from before the assignment: %s', (name, forStaff, forClient) => {
    expect([staff[name].kind, customer[name].kind]).toEqual([forStaff, forClient]);
    expect(customer[name].evidence.join()).not.toMatch(/\d|power/);
  });
});
