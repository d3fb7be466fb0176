import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { retrying } from './backoff';
import { succeeds } from './dynamo';
import { defineEntity } from './entity';
import { log } from './log';
import { IS_NEW } from './tables';

const leases = defineEntity({
  name: 'Lease',
  pk: 'LEASE#{name}',
  sk: 'LEASE',
  schema: z.object({ holder: z.string(), until: z.number() }),
  bound: 'An id and a time',
});

export interface Lease {
  /** Extends the lease. Throws `ConditionFailed` if it ran out and another holder took it. */
  renew(): Promise<void>;
  /** Never throws: the work is done by then, and the lease runs out by itself. */
  release(): Promise<void>;
}

/** The sole right to some work for a while, or null if someone else has it. */
export async function acquireLease(
  name: string,
  durationMs: number,
  holder: string = randomUUID(),
): Promise<Lease | null> {
  const hold = (condition: string) => {
    const now = Date.now();
    const lease = { name, holder, until: now + durationMs };
    return leases.put(lease, { condition, values: { holder, now } });
  };
  // The holder's own id is accepted too, as the SDK may repeat a write that already landed.
  if (!(await succeeds(hold(`${IS_NEW} OR #until < :now OR #holder = :holder`)))) return null;
  return {
    renew: () => hold('#holder = :holder'),
    release: async () => {
      await succeeds(
        leases.delete({ name }, { condition: '#holder = :holder', values: { holder } }),
      ).catch((error: unknown) => log.warn('A lease was not released', { name, error }));
    },
  };
}

export interface Turn {
  name: string;
  durationMs: number;
  /** Thrown if someone else still has the lease after `tries`. Ten take about three seconds. */
  busy: Error;
  tries?: number;
  /** Lets work that is run again after a crash take back the lease that it left. */
  holder?: string;
}

/** Runs `work` while holding a lease. */
export async function inTurn<Result>(
  { name, durationMs, busy, tries = 1, holder }: Turn,
  work: () => Promise<Result>,
): Promise<Result> {
  const acquire = async () =>
    (await acquireLease(name, durationMs, holder)) ?? Promise.reject(busy);
  const lease = await retrying((error) => error === busy, acquire, tries);
  try {
    return await work();
  } finally {
    await lease.release();
  }
}
