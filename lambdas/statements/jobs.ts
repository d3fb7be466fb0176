import pMap from 'p-map';
import * as z from 'zod';
import type { Attachment } from '#shared/statements/price-contracts';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import { chunks, groupBy } from '../platform/chunks';
import { announce } from '../platform/events';
import { readShardCycles, shardOf } from '../usage/usage-store';
import { billLine } from './bill-line';
import { findSharedPools, purchasesOf, withOwnBlocks } from './line-facts';
import { loadMonths } from './month-store';
import { checkMonth } from './open-month';
import { periodOf, type Period } from './period';
import { priceBookOf, type PriceBook } from './price-book';
import { publishRun } from './publish';
import { listAttachments, loadPriceRules } from './rule-store';
import { discardRunsExcept, readLedgers, registerRun, saveBatch } from './run-store';

const BATCHES_AT_ONCE = 4;

interface Calculation {
  runId: string;
  lastRunId: string | undefined;
  period: Period;
  book: PriceBook;
  attachments: Map<string, Attachment[]>;
  sharedPools: Set<string>;
}

/** A line's index is permanent, so it is in the same batch every month. */
function batchOf(line: Line): string {
  return `${line.accountNumber}#${String(shardOf(line)).padStart(6, '0')}`;
}

async function calculateBatch(name: string, lines: Line[], calculation: Calculation) {
  const { runId, lastRunId, period, book, attachments, sharedPools } = calculation;
  const before = lastRunId ? await readLedgers(lastRunId, name) : [];
  const ledgers = new Map(before.map((ledger) => [ledger.serviceLineNumber, ledger]));
  const billable = lines.filter(
    ({ serviceLineNumber, assignments }) =>
      assignments.length > 0 ||
      ledgers.has(serviceLineNumber) ||
      attachments.has(serviceLineNumber),
  );
  if (billable.length === 0 && before.length === 0) return;

  const usage = await readShardCycles(billable);
  const bills = [];
  for (const line of billable.toSorted((a, b) => a.index - b.index)) {
    const { serviceLineNumber } = line;
    const reported = usage.get(serviceLineNumber) ?? [];
    const cycles = await withOwnBlocks(line, reported, period, sharedPools);
    const facts = {
      line,
      cycles,
      attachments: attachments.get(serviceLineNumber) ?? [],
      purchases: await purchasesOf(line, cycles, period),
      ledger: ledgers.get(serviceLineNumber),
    };
    const bill = billLine(facts, period, book);
    ledgers.set(serviceLineNumber, bill.ledger);
    bills.push(bill);
  }
  await saveBatch(runId, name, [...ledgers.values()], {
    rows: bills.flatMap((bill) => bill.rows),
    flags: bills.flatMap((bill) => bill.flags),
    unpriced: bills.flatMap((bill) => bill.unpriced),
  });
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
  await discardRunsExcept([runId, draft?.runId], () =>
    run.report({ label: 'Preparing', done: 0, total }),
  );

  const calculation = {
    runId,
    lastRunId: finalised.at(-1)?.runId,
    period: periodOf(month, finalised[0]?.month, Date.now()),
    book: priceBookOf(await loadPriceRules()),
    attachments: groupBy(await listAttachments(), (each) => each.serviceLineNumber),
    sharedPools: await findSharedPools(lines),
  };
  const lastDone = z.string().catch('').parse(run.checkpoint);
  const left = [...groupBy(lines, batchOf)]
    .filter(([name]) => name > lastDone)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  let done = total - left.flatMap(([, batch]) => batch).length;
  for (const some of chunks(left, BATCHES_AT_ONCE)) {
    await pMap(some, ([name, batch]) => calculateBatch(name, batch, calculation));
    done += some.flatMap(([, batch]) => batch).length;
    await run.report({ label: 'Pricing lines', done, total }, some.at(-1)?.[0]);
  }

  await publishRun(input, finalised.at(-1), () =>
    run.report({ label: 'Writing statements', done: total, total }),
  );
  await announce(['statements']);
}

export const statementJobs = { statements: calculateStatements } satisfies Partial<JobHandlers>;
