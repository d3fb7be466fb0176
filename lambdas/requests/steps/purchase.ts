import { findIntent, spendOnce } from '../../starlink/spend-once';
import type { StoredRequest } from '../request';
import type { StepRun } from './step';

/** The same through every retry and resume, until an admin says that nothing was bought. */
export function purchaseKey({ reference, facts }: StoredRequest): string {
  return `request#${reference}#${facts.reorders ?? 0}`;
}

interface Order {
  /** Checks what must hold before money is spent, and saves `lineRequested`. */
  prepare(): Promise<void>;
  send(): Promise<string>;
  findEffect(): Promise<string | null>;
}

/** Orders a request's one billed line, unless it is there already. Resolves to its number. */
export async function orderLineOnce(run: StepRun, { prepare, send, findEffect }: Order) {
  const key = purchaseKey(run.request);
  const intent = await findIntent(key);
  const existing = intent?.outcome ?? (await findEffect());
  if (existing) return existing;
  try {
    if (!intent) await prepare();
    return await spendOnce({ key, send, findEffect });
  } catch (error) {
    // An intent is withdrawn only when the order is known not to have been taken.
    if (run.request.facts.lineRequested && !(await findIntent(key))) {
      await run.save({ lineRequested: false });
    }
    throw error;
  }
}
