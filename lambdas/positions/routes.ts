import { isSameDevice } from '#shared/fleet/ids';
import * as contracts from '#shared/positions/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { lineRoute } from '../lines/line-route';
import { changeLine } from '../lines/line-store';
import { announce } from '../platform/events';
import { chartedSlots } from '../telemetry/line-devices';
import { positionsVisibleFrom, readWhereabouts } from './read-positions';
import type { Stay } from './stay';
import { inOrder, readTrack, thinned, TRACK_MS } from './track-store';
import { mobilityOf } from './whereabouts';

const MAX_POINTS = 2000;

function terminalIdOf({ links, terminals }: Line, { slot }: Stay): string {
  const deviceId = links[slot]?.deviceId ?? '';
  const terminal = terminals.find(({ terminalId }) => isSameDevice(terminalId, deviceId));
  return terminal?.terminalId ?? deviceId;
}

export const positionRoutes = [
  lineRoute(contracts.getLinePosition, async (line, _, caller) => {
    const { place, ...state } = await readWhereabouts(line, positionsVisibleFrom(caller, line));
    const position = place && {
      ...place.stay,
      terminalId: terminalIdOf(line, place.stay),
      reportedAt: toIso(place.reportedAt),
      kmFromAddress: place.km,
    };
    return { ...state, mobility: mobilityOf(line), position: position ?? null };
  }),

  lineRoute(contracts.getLineTrack, async (line, _, caller) => {
    const visibleFrom = positionsVisibleFrom(caller, line);
    const from = Math.max(visibleFrom, Date.now() - TRACK_MS);
    const [{ place }, stored] = await Promise.all([
      readWhereabouts(line, visibleFrom),
      readTrack(line, from),
    ]);
    // Two dishes in one track would zigzag, so it follows the one whose position is shown.
    const slots = place && chartedSlots(line, terminalIdOf(line, place.stay));
    const own = stored.filter(({ slot }) => slots?.includes(slot) ?? true);
    const points = inOrder(place && place.stay.at >= from ? [...own, place.stay] : own).filter(
      ({ cell }, position, all) => cell !== all[position - 1]?.cell,
    );
    return { points: thinned(points, MAX_POINTS).map((each) => ({ ...each, at: toIso(each.at) })) };
  }),

  lineRoute(contracts.setLineMobility, async (_, { serviceLineNumber, mobility }, caller) => {
    const { clientId } = await changeLine(serviceLineNumber, (line) => {
      const before = mobilityOf(line);
      if (before === mobility) return null;
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'line.mobility_changed',
        subject: { type: 'line', id: serviceLineNumber },
        accountNumber: line.accountNumber,
        before: { mobility: before },
        after: { mobility },
      });
      return { line: { ...line, mobility: { kind: mobility, at: Date.now() } }, writes: [audit] };
    });
    await announce(['lines', 'alerts'], { clientIds: [clientId] });
    return {};
  }),
];
