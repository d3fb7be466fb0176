import { deviceStatus, lineStatus, type Status } from '#shared/fleet/status';
import type { DeviceLink, Line } from '../fleet/line';
import { chunks } from '../platform/chunks';
import { announce } from '../platform/events';
import type { StatusVector } from './status-store';

/** Keeps an event well within EventBridge's 256 KB. */
const CLIENTS_PER_EVENT = 2000;

/** In the order of `lines`. */
export function statusesOf(lines: Line[], vector: StatusVector | null, now: number): Status[] {
  return lines.map(({ index, links }) => {
    const verdicts = (kind: DeviceLink['kind']) =>
      links.flatMap((link, slot) =>
        link.kind === kind && link.to === null
          ? [deviceStatus(vector?.sightings[index]?.[slot], vector, now)]
          : [],
      );
    return lineStatus(verdicts('terminal'), verdicts('router')).status;
  });
}

/** Tells staff, and the clients of these lines. With no lines it tells nobody. */
export async function announceStatusChanges(changed: Line[]): Promise<void> {
  const owners = [...new Set(changed.map((line) => line.clientId))];
  for (const clientIds of chunks(owners, CLIENTS_PER_EVENT)) {
    await announce(['status'], { clientIds });
  }
}
