import * as z from 'zod';
import { spends, type Rule } from '#shared/rules/rule';
import { requestJob } from '../jobs/job-queue';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import type { Line } from '../lines/line';
import { linesOfAccount, loadFleet } from '../lines/read-model';
import { chunks } from '../platform/chunks';
import { succeeds } from '../platform/dynamo';
import { log } from '../platform/log';
import { failedWith } from '../starlink/errors';
import { syncLines } from '../usage/sync-lines';
import { listUsageSummaries, type UsageSummary } from '../usage/usage-summaries';
import { checkLine, situationOf } from './check-line';
import { isServed } from './reach';
import { loadRuleBook, ruleFor, type RuleBook } from './rule-store';
import { dueChecks, ruleStates } from './state-store';

const NEAR_PERCENT = 15;
/** About a quarter of an hour at full speed, for allowances of which 15% is very little. */
const NEAR_GB = 20;
/** Few enough that the last line's figures are still fresh when its turn comes. */
const LINES_PER_CALL = 50;

function runningRule(book: RuleBook, line: Line): Rule | null {
  const rule = ruleFor(book, line)?.rule;
  return rule && rule.action !== 'none' && !book.isPaused && isServed(line) ? rule : null;
}

function isNear(rule: Rule, line: Line, cycle: UsageSummary['cycle']): boolean {
  if (!cycle?.isCurrent || !cycle.allowanceGb) return false;
  const hasExtras = cycle.topUpGb + cycle.overageGb > 0;
  if (spends(rule) && line.optInProductId && hasExtras) return true;
  const leftGb = (cycle.allowanceGb * rule.atPercent) / 100 - cycle.priorityGb;
  return leftGb <= Math.max(NEAR_GB, (cycle.allowanceGb * NEAR_PERCENT) / 100);
}

async function watchedLines(accountNumber: string, book: RuleBook): Promise<Line[]> {
  const summaries = await listUsageSummaries(accountNumber);
  const cycles = new Map(summaries.map((each) => [each.serviceLineNumber, each.cycle]));
  const states = new Map(
    (await ruleStates.query({})).map((each) => [each.serviceLineNumber, each]),
  );
  const isWatched = (line: Line) => {
    const rule = runningRule(book, line);
    const cycle = cycles.get(line.serviceLineNumber);
    if (!rule || !cycle) return false;
    const state = states.get(line.serviceLineNumber);
    const isSame = state?.restsIn === situationOf(book, line, cycle.allowanceGb);
    if (isSame && state.restsUntil > Date.now()) return false;
    return Boolean(state?.hold && cycle.isCurrent) || isNear(rule, line, cycle);
  };
  const lines = linesOfAccount(await loadFleet(), accountNumber);
  return lines.filter(isWatched).sort((a, b) => a.index - b.index);
}

/** The lines whose usage could be read. Starlink may refuse a whole query over one line in it. */
async function refresh(run: JobRun, lines: Line[]): Promise<Line[]> {
  try {
    const failures = await syncLines(run.starlink, run.accountNumber, lines, 1);
    return lines.filter((line) => !failures.has(line.serviceLineNumber));
  } catch (error) {
    if (!failedWith(error, 'refused')) throw error;
    if (lines.length === 1) return [];
    const fresh: Line[] = [];
    for (const half of chunks(lines, Math.ceil(lines.length / 2))) {
      fresh.push(...(await refresh(run, half)));
    }
    return fresh;
  }
}

/** One line's fault does not stop the rest. */
async function check(run: JobRun, serviceLineNumber: string, syncedAt: number): Promise<void> {
  await checkLine(serviceLineNumber, syncedAt, run.deadline).catch((error: unknown) => {
    if (failedWith(error, 'rate_limited')) throw error;
    log.error('A data rule could not be checked', { serviceLineNumber, error });
  });
}

async function checkDueLines(run: JobRun): Promise<void> {
  const { accountNumber } = run;
  for (;;) {
    const [due] = await dueChecks.query({ accountNumber }, { limit: 1 });
    if (!due) return;
    const { serviceLineNumber, syncedAt } = due;
    await run.report({ label: 'Checking data rules', done: 0, total: 1 });
    await check(run, serviceLineNumber, syncedAt);
    const isSameSync = { condition: '#syncedAt = :syncedAt', values: { syncedAt } };
    await succeeds(dueChecks.delete(due, isSameSync));
  }
}

async function watchLines(run: JobRun): Promise<void> {
  const book = await loadRuleBook();
  if (book.isPaused || book.rules.size === 0) return;
  const from = z.int().catch(0).parse(run.checkpoint);
  const lines = (await watchedLines(run.accountNumber, book)).filter(({ index }) => index >= from);
  for (const some of chunks(lines, LINES_PER_CALL)) {
    const syncedAt = Date.now();
    for (const line of await refresh(run, some)) {
      const done = lines.indexOf(line);
      await run.report({ label: 'Checking data rules', done, total: lines.length }, line.index);
      await check(run, line.serviceLineNumber, syncedAt);
    }
  }
}

export async function checkAfterSync(line: Line): Promise<void> {
  if (!runningRule(await loadRuleBook(), line)) return;
  const { accountNumber, serviceLineNumber } = line;
  await dueChecks.put({ accountNumber, serviceLineNumber, syncedAt: Date.now() });
  await requestJob({ kind: 'data-rule-check', accountNumber });
}

export async function watchAfterRound(accountNumber: string): Promise<void> {
  if ((await loadRuleBook()).rules.size === 0) return;
  await requestJob({ kind: 'data-rule-watch', accountNumber });
}

export const ruleJobs = {
  'data-rule-check': checkDueLines,
  'data-rule-watch': watchLines,
} satisfies Partial<JobHandlers>;
