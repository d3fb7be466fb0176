import type { DeviceLink, Line } from '../fleet/line';
import { perFleet } from '../fleet/read-model';
import { groupBy } from '../platform/chunks';

export interface Placement {
  line: Line;
  slot: number;
  link: DeviceLink;
}

/** Every stay of every device, oldest first, by normalised device id. */
export const placementsOf = perFleet(({ lines }) => {
  const all = lines.flatMap((line) => line.links.map((link, slot) => ({ line, slot, link })));
  all.sort((a, b) => a.link.from - b.link.from);
  return groupBy(all, (placement) => placement.link.deviceId);
});

/** Where a device was at a time. Its first line also gets the readings from before we knew it. */
export function placeAt(stays: Placement[] | undefined, at: number): Placement | undefined {
  const stay = stays?.findLast(({ link }) => link.from <= at) ?? stays?.[0];
  return stay && (stay.link.to === null || at < stay.link.to) ? stay : undefined;
}
