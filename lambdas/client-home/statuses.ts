import { sortBy } from '#shared/api/lists';
import { MOST_LISTED } from '#shared/client-home/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { faultOf, isExcused } from '../downtime/expected';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { groupBy } from '../platform/chunks';
import { StatusBoard } from '../telemetry/line-status';

function stateOf(line: Line, { status, lastSeenAt }: LineDetail, now: number) {
  if (status === 'online') return 'up';
  if (status === 'unknown') return 'unknown';
  if (status === 'suspended') return 'down';
  // A dish that fell silent in its working hours is still down when those end.
  const isExpected =
    status === 'offline' && lastSeenAt
      ? !faultOf(line, { kind: status, start: Date.parse(lastSeenAt) }, now)
      : isExcused(line, status, now);
  return isExpected ? 'offAsExpected' : 'down';
}

export async function readStatuses(lines: Line[]) {
  const board = await StatusBoard.load(lines);
  const sites = lines.map((line) => {
    const shown = board.describe(line, null, heldSince(line));
    return {
      ...shown,
      reason: shown.statusReason,
      state: stateOf(line, shown, Date.now()),
    } as const;
  });
  const byState = groupBy(sites, (site) => site.state);
  const countOf = (state: ReturnType<typeof stateOf>) => byState.get(state)?.length ?? 0;
  return {
    sites: {
      total: lines.length,
      up: countOf('up'),
      down: countOf('down'),
      offAsExpected: countOf('offAsExpected'),
      unknown: countOf('unknown'),
    },
    down: sortBy(byState.get('down') ?? [], (site) => site.lastSeenAt, 'desc').slice(
      0,
      MOST_LISTED,
    ),
  };
}
