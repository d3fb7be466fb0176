import pMap from 'p-map';
import * as z from 'zod';
import { addMonths, dayOf } from '#shared/statements/calendar';
import { SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { chunks } from '../platform/chunks';
import { readLargeValue, saveLargeValue } from '../platform/large-value';
import { batchesOf, loadBilling } from '../statements/billing-facts';
import { expectedCosts, expectedCostSchema } from '../statements/expected-costs';

const BATCHES_AT_ONCE = 4;

/** Before the job is paused, and early enough for the matching that follows to be repeated. */
const SAVE_BEFORE_DEADLINE = 80 * SECOND;

/** The costs that a paused run had worked out, for the batches up to and including `lastBatch`. */
export const headStartSchema = z.object({
  months: z.string(),
  lastBatch: z.string(),
  edition: z.string(),
});
export type HeadStart = z.infer<typeof headStartSchema>;

/** Consecutive months of one account, both included. */
export interface Round {
  accountNumber: string;
  first: string;
  last: string;
  deadline: number;
  headStart: HeadStart | null;
  /** Keeps the job's lease, and saves a new head start. It pauses the job when time is short. */
  report(done: number, total: number, headStart?: HeadStart): Promise<void>;
}

/** What Starlink should have charged. A large account's costs take more than one run to work out. */
export async function loadExpected(round: Round, lines: Line[]) {
  const billing = await loadBilling(() => round.report(0, lines.length));
  const sinceDay = dayOf(addMonths(round.first, -2));
  const untilDay = dayOf(addMonths(round.last, 2));
  const name = `EXPECTED_COSTS#${round.accountNumber}`;
  const months = `${round.first} ${round.last}`;
  const start = round.headStart?.months === months ? round.headStart : null;
  const expected = start
    ? [await readLargeValue(name, start.edition, z.array(expectedCostSchema))]
    : [];
  const left = batchesOf(lines).filter(([batch]) => batch > (start?.lastBatch ?? ''));

  let done = lines.length - left.flatMap(([, batch]) => batch).length;
  let isSaved = false;
  for (const some of chunks(left, BATCHES_AT_ONCE)) {
    const costs = await pMap(some, ([, batch]) => expectedCosts(batch, billing, sinceDay));
    expected.push(costs.flat().filter(({ cycle }) => cycle.start < untilDay));
    done += some.flatMap(([, batch]) => batch).length;
    if (isSaved || Date.now() < round.deadline - SAVE_BEFORE_DEADLINE) {
      await round.report(done, lines.length);
      continue;
    }
    const edition = await saveLargeValue(name, expected.flat(), round.headStart?.edition);
    isSaved = true;
    await round.report(done, lines.length, { months, lastBatch: some.at(-1)?.[0] ?? '', edition });
  }
  return { expected: expected.flat(), book: billing.book };
}
