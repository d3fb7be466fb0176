import { groupBy } from '../platform/chunks';
import type { Incident } from './incident-store';

/** The place comes from other customers' addresses, so only staff are given it. */
export function titleOf({ scope, place }: Incident, isStaff: boolean): string {
  if (scope === 'everywhere') return 'Widespread outage';
  return isStaff && place ? `Outage near ${place}` : 'Area outage';
}

/** The town that most addresses name. An address begins with its street and ends in its country. */
export function placeOf(addresses: (string | null)[]): string | null {
  const names = addresses
    .flatMap((address) => address?.split(',').slice(1, -1) ?? [])
    .map((part) => part.replace(/\S*\d\S*/g, '').trim())
    .filter(Boolean);
  const [commonest] = [...groupBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length);
  return commonest?.[0] ?? null;
}
