import * as z from 'zod';
import { telemetryTable } from '../platform/tables';

/** Present while a collector may hold rows that are not stored yet. Found later, it means a crash. */
function keyOf(accountNumber: string) {
  return { pk: `STATUS#${accountNumber}`, sk: 'READING' };
}

export async function findReadMarker(accountNumber: string): Promise<number | null> {
  const marker = await telemetryTable.get(keyOf(accountNumber), z.object({ since: z.number() }));
  return marker?.since ?? null;
}

export function setReadMarker(accountNumber: string): Promise<void> {
  return telemetryTable.put({ ...keyOf(accountNumber), since: Date.now() });
}

export function clearReadMarker(accountNumber: string): Promise<void> {
  return telemetryTable.delete(keyOf(accountNumber));
}
