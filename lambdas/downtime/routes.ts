import { isDeepStrictEqual } from 'node:util';
import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import type { AuditVerb } from '#shared/audit/actions';
import * as contracts from '#shared/downtime/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { actorOf, auditWrite, type AuditEntry } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { changeLine } from '../lines/line-store';
import { announce } from '../platform/events';
import { expectedAt, scheduleAt, windowsOf } from './expected';

/** As long as outages are. */
const KEPT_FOR = 400 * DAY;
const MAX_ENTRIES = 200;
const LONGEST_WINDOW = 31 * DAY;
const FURTHEST_WINDOW = 366 * DAY;

function describe(line: Line): contracts.Downtime {
  const now = Date.now();
  const expected = expectedAt(line, now);
  return {
    schedule: scheduleAt(line, now),
    windows: windowsOf(line)
      .filter(({ from, to }) => to > Math.max(from, now))
      .sort((a, b) => a.from - b.from)
      .map((window) => ({ ...window, from: toIso(window.from), to: toIso(window.to) })),
    expectedNow: expected && {
      reason: expected.reason,
      until: expected.until === null ? null : toIso(expected.until),
    },
  };
}

function stillNeeded({ schedules, windows }: contracts.StoredDowntime, now: number) {
  const oldest = now - KEPT_FOR;
  const kept = {
    schedules: schedules.filter((_, at) => (schedules[at + 1]?.from ?? now) > oldest),
    windows: windows.filter(({ to }) => to > oldest),
  };
  if (Math.max(kept.schedules.length, kept.windows.length) > MAX_ENTRIES) {
    throw conflict(`A line keeps at most ${MAX_ENTRIES} schedules and as many windows in 400 days`);
  }
  return kept;
}

type Edit = Partial<contracts.StoredDowntime> & Pick<AuditEntry, 'before' | 'after'>;

/** `edit` returns null where there is nothing to change, as in a repeat. */
async function changeDowntime(
  { serviceLineNumber, accountNumber }: Line,
  caller: Principal,
  verb: AuditVerb<'line'>,
  edit: (stored: contracts.StoredDowntime, now: number, line: Line) => Edit | null,
) {
  const changed = await changeLine(serviceLineNumber, (line) => {
    const now = Date.now();
    const stored = line.downtime ?? { schedules: [], windows: [] };
    const edited = edit(stored, now, line);
    if (!edited) return null;
    const { before, after, ...lists } = edited;
    const audit = auditWrite({
      actor: actorOf(caller),
      action: `line.${verb}`,
      subject: { type: 'line', id: serviceLineNumber },
      accountNumber,
      before,
      after,
    });
    const downtime = stillNeeded({ ...stored, ...lists }, now);
    return { line: { ...line, downtime }, writes: [audit] };
  });
  await announce(['lines', 'alerts'], { clientIds: [changed.clientId] });
  return describe(changed);
}

function checkWindow(from: number, to: number, now: number): void {
  if (from > now + FURTHEST_WINDOW) throw invalidField('from', 'Choose a start within a year');
  if (to <= from) throw invalidField('to', 'Choose an end in the future, after the start');
  if (to - from > LONGEST_WINDOW) throw invalidField('to', 'A window lasts at most 31 days');
}

export const downtimeRoutes = [
  lineRoute(contracts.getDowntime, async (line) => describe(line)),

  lineRoute(contracts.setSchedule, (line, { schedule, daysBack }, caller) =>
    changeDowntime(line, caller, 'schedule_set', ({ schedules }, now, current) => {
      const before = scheduleAt(current, now);
      const from = Math.max(now - daysBack * DAY, Math.min(now, heldSince(current)));
      const isInForce = isDeepStrictEqual(before, schedule);
      if (isInForce && (schedules.at(-1)?.from ?? 0) <= from) return null;
      return {
        schedules: [...schedules.filter((each) => each.from < from), { from, schedule }],
        before,
        after: { ...schedule, from: toIso(from) },
      };
    }),
  ),

  lineRoute(contracts.addMaintenance, (line, { requestId: windowId, reason, ...times }, caller) =>
    changeDowntime(line, caller, 'maintenance_planned', ({ windows }, now) => {
      const [asked, to] = [Date.parse(times.from), Date.parse(times.to)];
      const known = windows.find((window) => window.windowId === windowId);
      if (known) {
        const isSame = known.from === Math.max(asked, known.setAt) && known.to === to;
        if (isSame && known.reason === reason) return null;
        throw conflict('This requestId was used for another window, or its window was ended');
      }
      // Never from the past: work that nobody was told of is not planned work.
      const from = Math.max(asked, now);
      checkWindow(from, to, now);
      return {
        windows: [...windows, { windowId, setAt: now, from, to, reason }],
        after: { from: toIso(from), to: toIso(to), reason },
      };
    }),
  ),

  lineRoute(contracts.endMaintenance, (line, { windowId }, caller) =>
    changeDowntime(line, caller, 'maintenance_ended', ({ windows }, now) => {
      const window = windows.find((each) => each.windowId === windowId);
      if (!window || window.to <= now) return null;
      const ended = { ...window, from: Math.min(window.from, now), to: now };
      return {
        windows: windows.map((each) => (each === window ? ended : each)),
        before: { from: toIso(window.from), to: toIso(window.to), reason: window.reason },
      };
    }),
  ),
];
