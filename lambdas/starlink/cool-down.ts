import { seesAllClients, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { acquireLease } from '../platform/lease';
import { mayHaveTakenEffect } from './errors';

export interface CoolDown {
  /** The action and what it is done to. */
  name: string;
  durationMs: number;
  refusal: string;
  /** A repeat under the same id is let through. */
  orderId?: string;
}

/**
 * Lets clients' users and keys do something once in a while, between them. Staff are not held back.
 * Check the caller's access first, as a refusal shows that the thing exists.
 */
export async function withCoolDown<Result>(
  caller: Principal,
  coolDown: CoolDown | null,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!coolDown || seesAllClients(caller)) return work();
  const { name, durationMs, refusal, orderId } = coolDown;
  const lease = await acquireLease(`cool-down#${name}`, durationMs, orderId);
  if (!lease) throw new ApiError(429, 'cooling_down', refusal);
  try {
    return await work();
  } catch (error) {
    if (!mayHaveTakenEffect(error)) await lease.release();
    throw error;
  }
}
