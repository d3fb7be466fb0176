import { lazy, Suspense } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { DAY, toIso } from '#shared/time/durations';
import type { UsageCycle, UsageDay } from '#shared/usage/contracts';
import { lastDayOf } from '../../lib/cycles';
import { counted, formatUtcDate } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { Stat, StatGrid } from '../../ui/stat';
import { formatDay } from './usage-format';

const BarChart = lazy(async () => ({
  default: (await import('../../ui/chart/bar-chart')).BarChart,
}));

const CHART_HEIGHT = 220;
const ORANGE = 'light-dark(#ea580c, #f97316)';

const AMOUNTS = [
  ['Priority', 'priorityGb'],
  ['Of which opt-in', 'optInPriorityGb'],
  ['Standard', 'standardGb'],
  ['Non-billable', 'nonBillableGb'],
  ['Billable', 'billableGb'],
] as const;

const EXTRAS = [
  ['Top-ups', 'topUpGb'],
  ['Overage', 'overageGb'],
] as const;

const DAY_COLUMNS: Column<UsageDay>[] = [
  {
    header: 'Day (UTC)',
    cell: (day) => <span className="whitespace-nowrap">{formatUtcDate(day.date)}</span>,
  },
  ...[...AMOUNTS, ['Total', 'totalGb'] as const].map(([header, field]): Column<UsageDay> => ({
    header,
    align: 'right',
    cell: (day) => formatGb(day[field]),
  })),
];

/** A single day stands between two empty ones, so that it still reads as a chart of days. */
function barsOf(days: UsageDay[]) {
  const bars = days.map((day) => ({ label: formatDay(day.date), value: day.totalGb }));
  const [first] = days;
  if (!first || days.length > 1) return bars;
  const empty = (offset: number) => ({
    label: formatDay(toIso(Date.parse(first.date) + offset)),
    value: null,
  });
  return [empty(-DAY), ...bars, empty(DAY)];
}

export function CycleUsage({ line, cycle }: { line: LineDetail; cycle: UsageCycle }) {
  const firstDay = cycle.startDate.slice(0, 10);
  const { days, totalGb, allowanceGb, forecastGb } = cycle;
  return (
    <>
      {cycle.isPartial && <Notice>Only the days since this line became yours are counted.</Notice>}
      <StatGrid>
        <Stat label="Highest Usage" note="Peak daily consumption">
          {formatGb(Math.max(0, ...days.map((day) => day.totalGb)))}
        </Stat>
        <Stat label="Average Usage" note="Per day this period">
          {formatGb(totalGb / Math.max(1, days.length))}
        </Stat>
        <Stat label="Total Usage" note={`Over ${counted(days.length, 'day')}`}>
          {formatGb(totalGb)}
        </Stat>
        {cycle.usedPercent === null && (
          <Stat label="Allowance" note="Priority data">
            {allowanceGb === null ? 'None reported' : formatGb(allowanceGb)}
          </Stat>
        )}
        {cycle.isCurrent && (
          <Stat
            label="Forecast"
            note={
              forecastGb === null
                ? 'Needs a full day of usage'
                : `Billable by ${formatDay(cycle.endDate)}, at this rate`
            }
          >
            {forecastGb === null ? 'Not yet' : formatGb(forecastGb)}
          </Stat>
        )}
      </StatGrid>
      <dl className="flex flex-wrap gap-x-6 gap-y-1">
        {[...AMOUNTS, ...EXTRAS.filter(([, field]) => cycle[field])].map(([name, field]) => (
          <div key={field} className="flex gap-2">
            <dt className="text-muted">{name}</dt>
            <dd className="font-medium">{formatGb(cycle[field] ?? 0)}</dd>
          </div>
        ))}
      </dl>
      <div>
        <p className="mb-2 text-xs text-muted">Total GB per day (UTC)</p>
        <Suspense fallback={<div style={{ height: CHART_HEIGHT }} />}>
          <BarChart
            label="Total usage"
            bars={barsOf(days)}
            color={ORANGE}
            height={CHART_HEIGHT}
            formatValue={formatGb}
          />
        </Suspense>
      </div>
      <details>
        <summary className="cursor-pointer py-1 font-medium text-accent">Daily figures</summary>
        <div className="mt-2 grid grid-cols-1 gap-2">
          <div>
            <ExportButton
              name={`daily-usage-${line.serviceLineNumber}-from-${firstDay}`}
              fetchPage={() => ({ items: days })}
              columns={{
                'Day (UTC)': (day) => day.date.slice(0, 10),
                ...Object.fromEntries(
                  AMOUNTS.map(([name, field]) => [`${name} GB`, (day: UsageDay) => day[field]]),
                ),
                'Total GB': (day) => day.totalGb,
                'Service Line': () => line.serviceLineNumber,
                Name: () => line.nickname,
                'Cycle First Day': () => firstDay,
                'Cycle Last Day': () => lastDayOf(cycle),
              }}
            />
          </div>
          <DataTable
            label="Daily usage"
            columns={DAY_COLUMNS}
            rows={days}
            rowKey={(day) => day.date}
            empty="No days yet"
            keepsColumns
          />
        </div>
      </details>
    </>
  );
}
