import { readStatusVector, type StatusVector } from '../telemetry/status-store';
import type { Moment } from './condition';

const readings = new WeakMap<Moment, Map<string, Promise<StatusVector | null>>>();

/** An account's statuses, read once for each moment, however many conditions ask. */
export function readVectorAt(moment: Moment, accountNumber: string): Promise<StatusVector | null> {
  const byAccount = readings.get(moment) ?? new Map<string, Promise<StatusVector | null>>();
  const reading = byAccount.get(accountNumber) ?? readStatusVector(accountNumber);
  readings.set(moment, byAccount.set(accountNumber, reading));
  return reading;
}
