import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#shared/time/durations';
import { numberSetting } from '../platform/settings';
import { failedWith, StarlinkError } from '../starlink/errors';
import type { Command, Effect, Run } from './command';
import type { Order } from './order-store';

const LOOKS = 3;

const MAY_BE_CHARGED =
  'Starlink did not confirm this, and it may have been charged, so it was not sent again. An admin must check the Starlink account.';

/** One look. Starlink failing to answer shows no effect. */
export async function lookForEffect<Input, Seen, On>(
  command: Command<Input, Seen, On>,
  run: Run<Input, On>,
  order: Order,
): Promise<Effect> {
  try {
    return (await command.findEffect?.(run, order)) ?? false;
  } catch (error) {
    if (!(error instanceof StarlinkError)) throw error;
    return false;
  }
}

/** Throws `unknown_outcome` if no effect shows. `cause` is why the call has no answer. */
export async function awaitEffect<Input, Seen, On>(
  command: Command<Input, Seen, On>,
  run: Run<Input, On>,
  order: Order,
  cause?: unknown,
): Promise<Effect> {
  for (let look = 0; command.findEffect && look < LOOKS; look++) {
    await sleep(look * numberSetting('STARLINK_BACKOFF_MS', SECOND));
    const effect = await lookForEffect(command, run, order);
    if (effect) return effect;
  }
  const isPurchase = command.isSentOnce && order.plan.price?.length !== 0;
  if (isPurchase) throw new StarlinkError('unknown_outcome', MAY_BE_CHARGED);
  if (failedWith(cause, 'unknown_outcome')) throw cause;
  const why = cause instanceof StarlinkError ? cause.message : 'Starlink did not confirm this';
  throw new StarlinkError(
    'unknown_outcome',
    `${why.replace(/\.$/, '')}. It may have taken effect.`,
  );
}

/** Whether Starlink said no, or the call never left. */
export function wasNotTaken(error: unknown): boolean {
  if (failedWith(error, 'unavailable')) return !error.mayHaveArrived;
  return failedWith(error, 'refused', 'rate_limited', 'credentials');
}

export async function sendOrder<Input, Seen, On>(
  command: Command<Input, Seen, On>,
  run: Run<Input, On>,
  seen: Seen,
  order: Order,
): Promise<Effect> {
  try {
    const reply = await command.send(run, seen, order);
    return typeof reply === 'string' ? reply : true;
  } catch (error) {
    if (wasNotTaken(error)) throw error;
    return awaitEffect(command, run, order, error);
  }
}
