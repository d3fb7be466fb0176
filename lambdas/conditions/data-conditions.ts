import type { NoticeDetails } from '#shared/notices/notice';
import { OUT_OF_DATA } from '#shared/telemetry/alerts';
import { DAY } from '#shared/time/durations';
import { defineCondition, type Occurrence } from './condition';
import { onEachLine, openLine } from './line-condition';
import { readFleetFacts, visibleFromIn, type Cycle, type LineFacts } from './line-facts';

const THRESHOLDS = [100, 90, 80];

/** A few busy days at a cycle's start would otherwise forecast an overage for most lines. */
const FORECAST_AFTER = 3 * DAY;

/** A line that is low on data, or heading that way. */
interface Outlook {
  facts: LineFacts;
  cycle: Cycle;
  /** The highest that it has passed. */
  threshold: number | undefined;
  runsOutAt: string | null;
}

function onEachOutlook(rule: (outlook: Outlook) => Occurrence | null) {
  return onEachLine((facts, view, now) => {
    const { cycle, line } = facts;
    if (!cycle?.usedPercent) return null;
    const threshold = THRESHOLDS.find((each) => (cycle.usedPercent ?? 0) >= each);
    if (!threshold && !cycle.runsOutAt) return null;
    const start = Date.parse(cycle.startDate);
    // A cycle that began under another client holds that client's usage too.
    if (start < visibleFromIn(view, line)) return null;
    const runsOutAt = now - start >= FORECAST_AFTER ? cycle.runsOutAt : null;
    return rule({ facts, cycle, threshold, runsOutAt });
  });
}

const gb = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format;
const dayOf = (time: string) => time.slice(0, 10);

function describeUse({ priorityGb, allowanceGb, usedPercent }: Cycle): string {
  return `${gb(priorityGb)} of ${gb(allowanceGb ?? 0)} GB used (${Math.floor(usedPercent ?? 0)}%)`;
}

function rowOf({ facts, cycle }: Outlook, outlook: string, weight: number): Occurrence | null {
  // A line that is already slowed for it has a Throttled row.
  if (facts.alerts.includes(OUT_OF_DATA)) return null;
  return {
    about: facts.about,
    detail: `${describeUse(cycle)}. ${outlook}, and the cycle ends on ${dayOf(cycle.endDate)}.`,
    since: Date.parse(cycle.startDate),
    weight,
  };
}

const REVIEW_DATA = { listedAs: 'overage', showsSince: false, action: openLine('Review Data') };

export const outOfData = defineCondition({
  kind: 'out_of_data',
  isForClients: true,
  row: { ...REVIEW_DATA, label: 'Out of Data', severity: 'warn' },
  read: readFleetFacts,
  find: onEachOutlook((outlook) => {
    if (outlook.threshold !== 100) return null;
    return rowOf(outlook, 'The allowance is gone', outlook.cycle.usedPercent ?? 0);
  }),
});

export const runningOut = defineCondition({
  kind: 'running_out',
  isForClients: true,
  row: { ...REVIEW_DATA, label: 'May Run Out', severity: 'info' },
  read: readFleetFacts,
  find: onEachOutlook((outlook) => {
    const { threshold, runsOutAt } = outlook;
    if (!runsOutAt || threshold === 100) return null;
    return rowOf(outlook, `Runs out on ${dayOf(runsOutAt)}`, -Date.parse(runsOutAt));
  }),
});

function oncePerCycle(
  { facts, cycle }: Outlook,
  warning: string,
  extra: NoticeDetails,
): Occurrence {
  const { startDate: since, endDate: until, priorityGb: usedGb, allowanceGb, topUpGb } = cycle;
  const text = `${describeUse(cycle)}.${warning} The cycle ends on ${dayOf(until)}.`;
  const details = { since, until, usedGb, allowanceGb: allowanceGb ?? 0, ...extra };
  // A top-up starts the count again: running out a second time is news too.
  const key = `${facts.line.serviceLineNumber} ${since} ${topUpGb}`;
  const once = { key, level: extra.threshold, keepUntil: Date.parse(until) };
  const news = facts.readThrough === null ? null : { text, details, once };
  return { about: facts.about, detail: text, since: Date.parse(since), news };
}

export const allowance = defineCondition({
  kind: 'allowance',
  isForClients: true,
  notice: { kind: 'allowance', choice: 'allowance', noun: 'line', state: 'low on data' },
  read: readFleetFacts,
  find: onEachOutlook((outlook) => {
    const { threshold } = outlook;
    return threshold ? oncePerCycle(outlook, '', { threshold }) : null;
  }),
});

export const forecast = defineCondition({
  kind: 'forecast',
  isForClients: true,
  notice: { kind: 'forecast', choice: 'forecast', noun: 'line', state: 'heading for overage' },
  read: readFleetFacts,
  find: onEachOutlook((outlook) => {
    const { runsOutAt } = outlook;
    if (!runsOutAt) return null;
    return oncePerCycle(outlook, ` At this rate it runs out on ${dayOf(runsOutAt)}.`, {
      runsOutAt,
    });
  }),
});
