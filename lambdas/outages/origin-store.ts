import * as z from 'zod';
import { defineEntity } from '../platform/entity';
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

const origins = defineEntity({
  name: 'Start of the outage record',
  table: telemetryTable,
  pk: 'OUTAGES#{accountNumber}',
  sk: 'ORIGIN',
  schema: originSchema,
  bound: 'Three times',
});

export function findOrigin(accountNumber: string): Promise<Origin | null> {
  return origins.get({ accountNumber });
}

export async function createOrigin(accountNumber: string, startedAt: number, from: number) {
  const origin: Origin = { startedAt, collectedFrom: from, knownFrom: from };
  await origins.put({ accountNumber, ...origin }, { condition: IS_NEW });
  return origin;
}

export async function setKnownFrom(accountNumber: string, knownFrom: number): Promise<void> {
  await origins.set({ accountNumber }, { knownFrom });
}
