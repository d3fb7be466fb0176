import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { acknowledgeRow, listAttention } from '#shared/attention/contracts';
import { getSystemHealth } from '#shared/health/contracts';
import { addEmailRecipient, muteLine } from '#shared/notices/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { HOUR, MINUTE, SECOND, toIso } from '#shared/time/durations';
import { restoreLine, setAlerts, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { credentials } from '../../infra/simulator/records';
import { inboxOf, runChecks } from '../support/notices';
import { usePortal } from '../support/portal';

function useWatchedPortal(lines) {
  const portal = usePortal({ lines, now: '2027-03-10T08:00:00Z' });
  const address = 'noc@example.com';
  const inbox = inboxOf(portal, address);
  beforeAll(async () => {
    const kinds = ['offline', 'recovered'];
    const recipient = { address, clientId: null, kinds, offlineMinutes: 10 };
    await portal.admin(addEmailRecipient, recipient);
    await runChecks(portal, 6, 6, 2, 2);
    inbox();
  });
  afterEach(() => portal.faults.clear());
  return {
    portal,
    inbox,
    subjects: () => inbox().map(({ subject }) => subject),
    rows: async (kind, input = {}) => (await portal.admin(listAttention, { kind, ...input })).items,
    health: async () => (await portal.admin(getSystemHealth)).accounts[0],
  };
}

describe('an account of two lines', () => {
  const { portal, inbox, subjects, rows, health } = useWatchedPortal(2);

  it('has both down while every dish is off, and counts the time as downtime', async () => {
    const [first, second] = portal.lines.map((line) => line.serviceLineNumber);
    silenceLine(portal.store, first, portal.clock.now());
    await runChecks(portal, 12, 2, 2);
    expect(subjects()).toEqual([expect.stringMatching(/ is down$/)]);

    const from = portal.clock.now();
    silenceLine(portal.store, second, from);
    await runChecks(portal, 6, 110, 2, 2);
    expect((await rows('down')).map((row) => row.serviceLineNumber)).toEqual([second, first]);
    expect(subjects()).toEqual([expect.stringMatching(/ is down$/)]);
    expect((await health()).gauges.TelemetryLag).toBeLessThan(5 * 60);

    const to = portal.clock.now();
    for (const number of [first, second]) restoreLine(portal.store, number, to);
    await runChecks(portal, 1, 2, 2);
    const uptime = await portal.admin(getLineUptime, { serviceLineNumber: second });
    expect(uptime).toMatchObject({ outageCount: 1, ongoing: null });
    expect(Math.abs(uptime.downMs - (to - from))).toBeLessThan(31 * SECOND);
    // A dish is back with its next report, which may fall in the next minute.
    const minutes = [to, to + MINUTE].map((at) => toIso(at).slice(0, 16).replace('T', ' '));
    expect(inbox()).toMatchObject([
      {
        subject: '2 lines back online',
        text: expect.stringMatching(
          new RegExp(`Back online at (${minutes.join('|')}) UTC, after 2 h \\d min`),
        ),
      },
    ]);
  });

  it('tells of a second outage that began under a mute, and of its own start when it ends', async () => {
    const { serviceLineNumber } = portal.lines[0];
    const silence = () => silenceLine(portal.store, serviceLineNumber, portal.clock.now());
    const restore = () => restoreLine(portal.store, serviceLineNumber, portal.clock.now());
    silence();
    await runChecks(portal, 12, 2, 2);
    expect(subjects()).toEqual([expect.stringMatching(/ is down$/)]);

    await portal.admin(muteLine, { serviceLineNumber, until: toIso(portal.clock.now() + HOUR) });
    restore();
    await runChecks(portal, 20);
    silence();
    await runChecks(portal, 20);
    expect(subjects()).toEqual([]);
    await runChecks(portal, 22, 2, 2);
    expect(subjects()).toEqual([expect.stringMatching(/ is down$/)]);

    restore();
    await runChecks(portal, 1, 2, 2);
    expect(inbox()).toMatchObject([{ text: expect.stringMatching(/after 4[5-7] min/) }]);
  });

  it('shows at once that Starlink is not answering, and until it does', async () => {
    portal.faults.add({ effect: { status: 503 } });
    await portal.passTime(15 * SECOND);
    const failure = { kind: 'no_answer', lastError: expect.stringContaining('answered 503') };
    expect((await health()).readFailure).toMatchObject(failure);
    portal.faults.clear();
    await portal.passTime(15 * SECOND);
    expect((await health()).readFailure).toBeNull();
  });

  it('keeps a snooze through an edit of its note, and to its own cause', async () => {
    const [{ userTerminalId }] = terminalsOf(portal.store, portal.lines[0].serviceLineNumber);
    setAlerts(portal.store, userTerminalId, ['data_overage_rate_limited']);
    await portal.passTime(MINUTE);
    const [{ rowId }] = await rows('throttled');
    const snoozed = await portal.admin(acknowledgeRow, { rowId, note: 'Told', snoozeHours: 720 });
    const edit = { rowId, note: 'Told twice', snoozeHours: 'unchanged' };
    expect((await portal.admin(acknowledgeRow, edit)).snoozedUntil).toBe(snoozed.snoozedUntil);

    setAlerts(portal.store, userTerminalId, ['data_overage_rate_limited', 'thermal_throttling']);
    await portal.passTime(MINUTE);
    expect(await rows('throttled')).toMatchObject([
      { detail: expect.stringContaining('too hot'), acknowledgement: null },
    ]);
    setAlerts(portal.store, userTerminalId, []);
  });

  it('tells staff once when its credentials are revoked, and when they work again', async () => {
    const { credential } = portal;
    credentials(portal.store).put(credential.clientId, {
      ...credential,
      clientSecret: 'a-secret-that-replaced-it',
    });
    portal.clock.advance(HOUR);
    await runChecks(portal, 1, 2, 2, 10);
    expect(inbox()).toMatchObject([
      {
        subject: 'Test Reseller is not monitored',
        text: expect.stringContaining('Starlink rejects the saved credentials'),
      },
    ]);
    credentials(portal.store).put(credential.clientId, credential);
    await runChecks(portal, 1, 2, 2);
    expect(subjects()).toEqual(['Test Reseller is monitored again']);
  });
});

describe('a larger account', () => {
  const { portal, subjects, rows } = useWatchedPortal(16);

  it('turns unknown with one notice when it goes silent, and lines already down stay down', async () => {
    const starts = async () => (await rows('down')).map(({ rowId, since }) => [rowId, since]);
    const before = await starts();
    expect(before).not.toEqual([]);
    for (const { serviceLineNumber } of portal.lines) {
      silenceLine(portal.store, serviceLineNumber, portal.clock.now());
    }
    await runChecks(portal, 2, 5, 2, 2, 60);
    expect(subjects()).toEqual(['Test Reseller is not monitored']);
    expect(await rows('unmonitored')).toHaveLength(1);
    expect(await starts()).toEqual(before);
  });
});
