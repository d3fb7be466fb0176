import { deviceStatus, impairmentOf } from '#shared/fleet/status';
import type { Line } from '../lines/line';
import { announce } from '../platform/events';
import type { StatusVector } from './status-store';

/** Empty while each of the line's devices is online and unhindered, as nearly all are. */
function troubleOf({ index, links }: Line, vector: StatusVector | null, now: number): string {
  let trouble = '';
  links.forEach(({ to }, slot) => {
    if (to !== null) return;
    const sighting = vector?.sightings[index]?.[slot];
    const { status, reason } = deviceStatus(sighting, vector, now);
    const alerts = sighting?.alerts ?? [];
    const impairment = alerts.length > 0 ? impairmentOf(status, [{ status, alerts }]) : null;
    if (status !== 'online' || impairment) trouble += `${slot} ${status} ${reason ?? impairment};`;
  });
  return trouble;
}

/**
 * Notes what lists show of these lines' devices. The result gives the lines that other statuses
 * would show differently.
 */
export function watchStatuses(lines: Line[], vector: StatusVector | null, now: number) {
  const before = lines.map((line) => troubleOf(line, vector, now));
  return (next: StatusVector | null) =>
    lines.filter((line, at) => troubleOf(line, next, now) !== before[at]);
}

/** Tells staff, and the clients of these lines. With no lines it tells nobody. */
export async function announceStatusChanges(changed: Line[], hasResumed: boolean): Promise<void> {
  if (changed.length === 0) return;
  const clientIds = changed.map((line) => line.clientId);
  await announce(hasResumed ? ['status', 'accounts'] : ['status'], { clientIds });
}
