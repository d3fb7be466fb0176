import * as z from 'zod';
import { IS_NEW, telemetryTable } from '../platform/tables';

/** Where an account's record of outages begins. */
const originSchema = z.object({
  /** When the first read arrived. */
  startedAt: z.number(),
  /** The time of its oldest row. */
  collectedFrom: z.number(),
  /** The same, unless earlier history was imported. */
  knownFrom: z.number(),
});
export type Origin = z.infer<typeof originSchema>;

function keyOf(accountNumber: string) {
  return { pk: `OUTAGES#${accountNumber}`, sk: 'ORIGIN' };
}

export function findOrigin(accountNumber: string): Promise<Origin | null> {
  return telemetryTable.get(keyOf(accountNumber), originSchema);
}

export async function createOrigin(accountNumber: string, startedAt: number, from: number) {
  const origin: Origin = { startedAt, collectedFrom: from, knownFrom: from };
  await telemetryTable.put({ ...keyOf(accountNumber), ...origin }, { condition: IS_NEW });
  return origin;
}

export async function setKnownFrom(accountNumber: string, knownFrom: number): Promise<void> {
  await telemetryTable.update(keyOf(accountNumber), 'SET #knownFrom = :knownFrom', {
    values: { knownFrom },
  });
}
