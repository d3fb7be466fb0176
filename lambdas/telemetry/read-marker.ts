import * as z from 'zod';
import { defineEntity } from '../platform/entity';
import { telemetryTable } from '../platform/tables';

/** Present while a collector may hold rows that are not stored yet. Found later, it means a crash. */
const markers = defineEntity({
  name: 'Telemetry read under way',
  table: telemetryTable,
  pk: 'STATUS#{accountNumber}',
  sk: 'READING',
  schema: z.object({ since: z.number() }),
  bound: 'One time',
});

export async function findReadMarker(accountNumber: string): Promise<number | null> {
  const marker = await markers.get({ accountNumber });
  return marker?.since ?? null;
}

export function setReadMarker(accountNumber: string): Promise<void> {
  return markers.put({ accountNumber, since: Date.now() });
}

export function clearReadMarker(accountNumber: string): Promise<void> {
  return markers.delete({ accountNumber });
}
