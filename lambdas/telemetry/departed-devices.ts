import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import type { StatusVector } from './status-store';

/** Longer than Starlink holds rows back, so none of the device's can still arrive. */
const REMEMBERED_FOR = DAY;

/**
 * Drops the sightings of devices that have left their lines, or the statuses would grow with every
 * swap. A line's newest sighting stays, as its silence is timed from it.
 */
export function forgetDepartedDevices(
  lines: Line[],
  sightings: StatusVector['sightings'],
  now: number,
): void {
  for (const { index, links } of lines) {
    const slots = sightings[index] ?? [];
    links.forEach(({ to }, slot) => {
      const sighting = slots[slot];
      if (!sighting || to === null || now - to < REMEMBERED_FOR) return;
      if (slots.some((other) => other && other.at > sighting.at)) slots[slot] = undefined;
    });
  }
}
