import type { Verdict } from '#shared/fleet/status';
import { DAY, MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { StatusBoard } from '../telemetry/line-status';
import { listOpenOutages } from '../outages/outage-store';
import { listUsageSummaries, type UsageSummary } from '../usage/usage-summaries';
import { remembered } from './remembered';

/** A few busy days at a cycle's start would otherwise forecast an overage for most lines. */
const FORECAST_AFTER = 3 * DAY;

type Cycle = NonNullable<UsageSummary['cycle']>;

/** What both notices and the attention list know of an active line. */
export interface LineFacts {
  line: Line;
  verdict: Verdict;
  outage: { start: number; cause: string | null } | null;
  /** The whole current cycle: see `cycleVisibleFrom`. */
  cycle: Cycle | null;
}

/** Usage changes hourly, and is by far the largest read here. */
const readCycles = remembered(10 * MINUTE, async (accountNumber) => {
  const summaries = await listUsageSummaries(accountNumber);
  return new Map(summaries.map(({ serviceLineNumber, cycle }) => [serviceLineNumber, cycle]));
});

async function readAccount(accountNumber: string) {
  const [cycles, open] = await Promise.all([
    readCycles(accountNumber),
    listOpenOutages(accountNumber),
  ]);
  const outages = new Map(open.map((outage) => [outage.serviceLineNumber, outage]));
  return [accountNumber, { cycles, outages }] as const;
}

export function isDown({ status }: Verdict): boolean {
  return status === 'offline' || status === 'no_service';
}

/** A few reads per account, and none per line. Cancelled lines are left out. */
export async function loadLineFacts(lines: Line[]) {
  const active = lines.filter((line) => line.active);
  const accountNumbers = [...new Set(active.map((line) => line.accountNumber))];
  const [board, read] = await Promise.all([
    StatusBoard.load(active),
    Promise.all(accountNumbers.map(readAccount)),
  ]);
  const accounts = new Map(read);
  const facts = active.map((line): LineFacts => {
    const account = accounts.get(line.accountNumber);
    const verdict = board.ofLine(line);
    const outage = isDown(verdict) ? account?.outages.get(line.serviceLineNumber) : null;
    const cycle = account?.cycles.get(line.serviceLineNumber);
    const isCurrent = cycle?.isCurrent && Date.parse(cycle.endDate) > Date.now();
    return { line, verdict, outage: outage ?? null, cycle: isCurrent ? cycle : null };
  });
  return { board, facts };
}

/** A cycle that began under another client holds that client's usage too. */
export function cycleVisibleFrom({ cycle }: LineFacts, from: number): Cycle | null {
  return cycle && Date.parse(cycle.startDate) >= from ? cycle : null;
}

/** When the allowance will be gone, if that is within the cycle and the forecast can be trusted. */
export function forecastEnd(cycle: Cycle, now: number): string | null {
  return now - Date.parse(cycle.startDate) >= FORECAST_AFTER ? cycle.runsOutAt : null;
}

const gb = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format;

export function describeUse({ priorityGb, allowanceGb, usedPercent }: Cycle): string {
  return `${gb(priorityGb)} of ${gb(allowanceGb ?? 0)} GB used (${Math.floor(usedPercent ?? 0)}%)`;
}
