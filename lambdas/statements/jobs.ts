import pMap from 'p-map';
import * as z from 'zod';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { chunks } from '../platform/chunks';
import { announce } from '../platform/events';
import { billCredits } from './bill-credits';
import { billLine } from './bill-line';
import {
  batchesOf,
  lastTallies,
  loadBilling,
  readBillingFacts,
  type Billing,
} from './billing-facts';
import { loadMonths } from './month-store';
import { checkMonth } from './open-month';
import { periodOf, type Period } from './period';
import { publishRun } from './publish';
import { credits, decisions } from './rule-store';
import { discardRunsExcept, registerRun, saveBatch } from './run-store';

const BATCHES_AT_ONCE = 4;
const CREDITS_BATCH = 'CREDITS';

interface Calculation extends Billing {
  runId: string;
  period: Period;
  acceptedCorrections: Set<string>;
}

async function calculateBatch(name: string, lines: Line[], calculation: Calculation) {
  const { runId, period, book, attachments, acceptedCorrections } = calculation;
  const tallies = await lastTallies(name, calculation);
  const billable = lines.filter(
    ({ serviceLineNumber, assignments }) =>
      assignments.length > 0 ||
      tallies.has(serviceLineNumber) ||
      attachments.has(serviceLineNumber),
  );
  if (billable.length === 0 && tallies.size === 0) return;

  const facts = await readBillingFacts(billable, tallies, calculation);
  const bills = facts.map((each) => billLine(each, period, book, acceptedCorrections));
  for (const { tally } of bills) tallies.set(tally.serviceLineNumber, tally);
  await saveBatch(runId, name, [...tallies.values()], {
    rows: bills.flatMap((bill) => bill.rows),
    flags: bills.flatMap((bill) => bill.flags),
    unpriced: bills.flatMap((bill) => bill.unpriced),
    corrections: bills.flatMap((bill) => bill.corrections),
  });
}

async function calculateCredits(calculation: Calculation) {
  const { runId, period, book } = calculation;
  const [before] = (await lastTallies(CREDITS_BATCH, calculation)).values();
  const { tally, rows } = billCredits(await credits.list(), before, period, book);
  const result = { rows, flags: [], unpriced: [], corrections: [] };
  await saveBatch(runId, CREDITS_BATCH, [tally], result);
}

async function acceptedCorrectionIds(): Promise<Set<string>> {
  const accepted = (await decisions.list()).filter(({ decision }) => decision === 'accepted');
  return new Set(accepted.map(({ correctionId }) => correctionId));
}

async function calculateStatements(run: RunOf<'statements'>): Promise<void> {
  const input = run.payload;
  const { runId, month } = input;
  const { finalised, draft } = await loadMonths();
  // A worker died between publishing and saying so, or a second click arrived as the first ended.
  if (draft?.runId === runId || finalised.some((each) => each.month === month)) return;
  checkMonth(input, finalised, Date.now());

  const { lines } = await loadFleet();
  const total = lines.length;
  await registerRun(runId);
  const preparing = () => run.report({ label: 'Preparing', done: 0, total });
  await discardRunsExcept([runId, draft?.runId], preparing);

  const calculation = {
    ...(await loadBilling(preparing)),
    runId,
    lastRunId: finalised.at(-1)?.runId,
    period: periodOf(month, finalised[0]?.month, Date.now()),
    acceptedCorrections: await acceptedCorrectionIds(),
  };
  const lastDone = z.string().catch('').parse(run.checkpoint);
  const left = batchesOf(lines).filter(([name]) => name > lastDone);
  let done = total - left.flatMap(([, batch]) => batch).length;
  for (const some of chunks(left, BATCHES_AT_ONCE)) {
    await pMap(some, ([name, batch]) => calculateBatch(name, batch, calculation));
    done += some.flatMap(([, batch]) => batch).length;
    await run.report({ label: 'Pricing lines', done, total }, some.at(-1)?.[0]);
  }
  await calculateCredits(calculation);

  await publishRun(input, finalised.at(-1), () =>
    run.report({ label: 'Writing statements', done: total, total }),
  );
  await announce(['statements']);
}

export const statementJobs = { statements: calculateStatements } satisfies Partial<JobHandlers>;
