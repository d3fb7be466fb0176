import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { unassignLine } from '#shared/clients/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { DAY, HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { restoreLine, setAlerts, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { conditions, lines } from '../../infra/simulator/records';
import { cursors, tickAt } from '../../infra/simulator/telemetry/stream';
import { readsSent } from '../faults/check-telemetry';
import { usePortal } from '../support/portal';

/** A time is known to within one report of a device. */
const about = (expected) =>
  expect.toSatisfy(
    (actual) => Math.abs(new Date(actual).getTime() - expected) <= 16 * SECOND,
    `about ${expected}`,
  );

describe('outages', () => {
  const portal = usePortal({ lines: 8, now: '2027-03-29T00:00:00Z' });
  const numberOf = (position) => portal.lines[position].serviceLineNumber;
  const dishOf = (position) => terminalsOf(portal.store, numberOf(position))[0].userTerminalId;
  const uptimeOf = (position) =>
    portal.admin(getLineUptime, { serviceLineNumber: numberOf(position) });
  const silence = (position, from, to) => silenceLine(portal.store, numberOf(position), from, to);
  const since = async (position, from) =>
    (await uptimeOf(position)).outages
      .filter(({ start }) => Date.parse(start) >= from - MINUTE)
      .reverse();
  /** Every line's uptime before any test has silenced one. */
  let atFirst;
  beforeAll(async () => {
    await portal.passTime(6 * MINUTE);
    atFirst = await Promise.all(portal.lines.map((_, position) => uptimeOf(position)));
  });
  afterEach(() => {
    portal.faults.clear();
    portal.host.interceptors.clear();
  });

  it('are raised for a silent line, and not for one that is cancelled or has no terminal', () => {
    expect(atFirst.map(({ ongoing }) => ongoing?.kind ?? null)).toEqual([
      null,
      null,
      null,
      null,
      null,
      null,
      'offline',
      null,
    ]);
    expect(atFirst.map(({ uptimePercent }) => uptimePercent)).toEqual([
      100,
      100,
      100,
      100,
      null,
      100,
      0,
      null,
    ]);
  });

  it('have a start, an end and the last alert as their cause', async () => {
    const earlier = (await uptimeOf(0)).outages;
    setAlerts(portal.store, dishOf(0), ['mast_not_vertical', 'power_disconnect_detected']);
    await portal.passTime(MINUTE);
    const from = portal.clock.now();
    silence(0, from);
    await portal.passTime(4 * MINUTE);
    expect((await uptimeOf(0)).ongoing).toBeNull();
    await portal.passTime(2 * MINUTE);
    const outage = { kind: 'offline', start: about(from), cause: 'power_disconnect_detected' };
    expect((await uptimeOf(0)).ongoing).toMatchObject({ ...outage, end: null });

    const to = portal.clock.now();
    restoreLine(portal.store, numberOf(0), to);
    setAlerts(portal.store, dishOf(0), []);
    await portal.passTime(MINUTE);
    expect(await uptimeOf(0)).toMatchObject({
      ongoing: null,
      outages: [{ ...outage, end: about(to) }, ...earlier],
    });
  });

  it('include a disabled dish, unless the line has another that works', async () => {
    await portal.passTime(0);
    const from = portal.clock.now();
    for (const position of [1, 2])
      setAlerts(portal.store, dishOf(position), ['disabled_data_usage_exceeded_quota']);
    await portal.passTime(3 * MINUTE);
    const to = portal.clock.now();
    for (const position of [1, 2]) setAlerts(portal.store, dishOf(position), []);
    await portal.passTime(MINUTE);
    // The simulator applies an alert to every row that is not read yet, which may be a period old.
    const near = (at) => expect.toSatisfy((time) => Math.abs(Date.parse(time) - at) < 45 * SECOND);
    expect([await since(1, from), await since(2, from)]).toMatchObject([
      [
        {
          kind: 'no_service',
          cause: 'disabled_data_usage_exceeded_quota',
          start: near(from),
          end: near(to),
        },
      ],
      [],
    ]);
  });

  it('write nothing while no line changes', async () => {
    const { writeUnits } = await portal.measure(() => portal.passTime(10 * MINUTE), 'OUTAGES#');
    expect(writeUnits).toBe(0);
  });

  const beforeReadings = ({ action, input }) =>
    action === 'BatchWriteItem' && JSON.stringify(input).includes('"BLOCK#');
  const beforeStatuses = ({ action, input }) =>
    action === 'PutItem' && input.Item.sk.S === 'VECTOR';
  const beforeOutages = ({ action, input }) =>
    action === 'PutItem' && input.Item.pk.S.startsWith('OUTAGES#');
  it.each([
    ['readings', beforeReadings, true],
    ['statuses', beforeStatuses, true],
    ['outages', beforeOutages, false],
  ])(
    'are found in a six-hour backlog, though the collector dies before it saves the %s',
    async (_, isFatal, mayHaveLostReadings) => {
      const from = portal.clock.now();
      const { unknownMs } = await uptimeOf(1);
      silence(0, from + 10 * MINUTE, from + 30 * MINUTE);
      silence(0, from + HOUR, from + HOUR + 4 * MINUTE);
      silence(0, from + 2 * HOUR, from + 5.5 * HOUR);
      const { invokeQuietly, find } = functions.of(portal.host);
      let wasKilled = false;
      portal.host.interceptors.add(async (call, proceed) => {
        if (wasKilled || !isFatal(call)) return proceed();
        wasKilled = true;
        await find('collector').runner.kill();
        throw new AwsError('ValidationException', 'Injected');
      });
      portal.clock.advance(6 * HOUR);
      await invokeQuietly('collector', {});
      const heldTo = Math.max(
        ...readsSent(portal.starlinkCalls)
          .at(-1)
          .map(({ at }) => at),
      );
      expect([wasKilled, await since(0, from)]).toEqual([true, []]);

      await portal.passTime(2 * MINUTE);
      expect(await since(0, from)).toMatchObject([
        { start: about(from + 10 * MINUTE), end: about(from + 30 * MINUTE) },
        { start: about(from + 2 * HOUR), end: about(from + 5.5 * HOUR) },
      ]);
      for (const position of [1, 2, 3, 5]) expect(await since(position, from)).toEqual([]);
      expect((await uptimeOf(1)).unknownMs).toBe(unknownMs);
      const gaps = (await portal.storedItems('GAP#')).filter(({ to }) => to > from + HOUR);
      const held = { from: about(from), to: heldTo, cause: 'died_storing' };
      expect(gaps).toMatchObject(mayHaveLostReadings ? [held] : []);
    },
  );

  it('are split, shortened and removed by late readings', async () => {
    const from = portal.clock.now();
    const replay = async (...silences) => {
      const spans = silences.map(([start, end]) => ({
        from: from + start * MINUTE,
        to: from + end * MINUTE,
      }));
      conditions(portal.store).put(dishOf(3), { silences: spans, alerts: [] });
      cursors(portal.store).put(portal.credential.clientId, { tick: tickAt(from), sent: 0 });
      await portal.passTime(0);
      return since(3, from);
    };
    const span = (start, end) => ({
      start: about(from + start * MINUTE),
      end: about(from + end * MINUTE),
    });
    silence(3, from + MINUTE, from + 31 * MINUTE);
    await portal.passTime(35 * MINUTE);
    expect(await replay([1, 31])).toMatchObject([span(1, 31)]);
    expect(await replay([3, 10], [20, 31])).toMatchObject([span(3, 10), span(20, 31)]);
    expect(await replay([3, 6], [20, 28])).toMatchObject([span(20, 28)]);
  });

  it('end when the line is cancelled, and do not cover the time until it is resumed', async () => {
    const from = portal.clock.now();
    const setActive = async (active) => {
      lines(portal.store).put(numberOf(5), { ...portal.lines[5], active });
      await portal.sync();
    };
    silence(5, from);
    await portal.passTime(10 * MINUTE);
    await setActive(false);
    await portal.passTime(MINUTE);
    const cancelled = await uptimeOf(5);
    expect(cancelled).toMatchObject({ ongoing: null, outageCount: 1 });

    await portal.passTime(20 * MINUTE);
    await setActive(true);
    await portal.passTime(MINUTE);
    restoreLine(portal.store, numberOf(5), portal.clock.now());
    await portal.passTime(2 * MINUTE);
    const resumed = await uptimeOf(5);
    expect(resumed).toMatchObject({ ongoing: null, downMs: cancelled.downMs });
    expect(resumed.upMs - cancelled.upMs).toBeGreaterThan(MINUTE);
    expect(resumed.upMs - cancelled.upMs).toBeLessThan(5 * MINUTE);
  });

  it('show a later client nothing from before its time', async () => {
    const line = portal.lines[0];
    const first = await portal.addClient('First', [line]);
    setAlerts(portal.store, dishOf(0), ['thermal_shutdown']);
    await portal.passTime(MINUTE);
    silence(0, portal.clock.now());
    await portal.passTime(20 * MINUTE);
    await portal.admin(unassignLine, { clientId: first.clientId, serviceLineNumber: numberOf(0) });
    const handedOver = portal.clock.now();
    const second = await portal.addClient('Second', [line]);
    await portal.addUser('second@example.com', 'client', [second.clientId]);
    await portal.passTime(2 * MINUTE);

    const seen = await portal.as('second@example.com')(getLineUptime, line);
    expect(seen).toMatchObject({ upMs: 0, unknownMs: 0, outages: [{ cause: null, end: null }] });
    expect(Date.parse(seen.ongoing.start)).toBeGreaterThanOrEqual(handedOver);
    expect(seen.downMs).toBeLessThanOrEqual(portal.clock.now() - handedOver);
    expect((await uptimeOf(0)).ongoing.cause).toBe('thermal_shutdown');

    restoreLine(portal.store, numberOf(0), portal.clock.now());
    setAlerts(portal.store, dishOf(0), []);
    await portal.passTime(MINUTE);
  });

  it('leave the time that nothing was collected unknown', async () => {
    const before = await Promise.all([1, 6].map(uptimeOf));
    portal.clock.advance(DAY);
    const after = await Promise.all([1, 6].map(uptimeOf));
    for (const [position, { upMs, downMs, unknownMs }] of before.entries()) {
      expect(after[position]).toMatchObject({ upMs, downMs });
      expect(after[position].unknownMs).toBeGreaterThanOrEqual(unknownMs + DAY);
    }
    // The collector catches up, so that no other test meets the backlog.
    await portal.passTime(0);
  });
});
