import clsx from 'clsx';
import { lazy, Suspense, useState } from 'react';
import { RANGES, rangeSchema } from '#shared/telemetry/ranges';
import { HOUR } from '#shared/time/durations';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { FilterButtons } from '../../ui/filter-buttons';
import { EmptyState, Loading, QueryState } from '../../ui/query-state';
import type { Statistic } from './chart-rows';
import { useLineView } from './line-view';
import { useChart } from './use-chart';

const Charts = lazy(async () => ({ default: (await import('./charts')).Charts }));

const RANGE_OPTIONS = rangeSchema.options.map((value) => ({ value, label: RANGES[value].label }));

const STATISTICS = [
  { value: 'mean', label: 'Average' },
  { value: 'max', label: 'Peak' },
] as const;

export function HistoryCard(props: { serviceLineNumber: string; terminalId: string }) {
  const [picked, pick] = useLineView('range');
  const range = rangeSchema.catch('15m').parse(picked);
  const [statistic, setStatistic] = useState<Statistic>('mean');
  const query = useChart({ ...props, range });
  const rangePicker = { label: 'Time range', options: RANGE_OPTIONS, value: range, onChange: pick };

  return (
    <Card
      title="Performance"
      actions={
        <>
          {RANGES[range].spanMs > HOUR && (
            <FilterButtons<Statistic>
              label="Value shown"
              options={STATISTICS}
              value={statistic}
              onChange={setStatistic}
            />
          )}
          <div className="max-sm:hidden">
            <FilterButtons {...rangePicker} />
          </div>
          <div className="sm:hidden">
            <Select {...rangePicker} />
          </div>
        </>
      }
    >
      <div
        aria-busy={query.isPlaceholderData}
        className={clsx(
          'flex flex-col gap-4',
          query.isPending && 'min-h-100',
          query.isPlaceholderData && 'opacity-60',
        )}
      >
        <QueryState query={query} errorTitle="Error loading telemetry data">
          {(chart) =>
            chart.points.length === 0 ? (
              <EmptyState title="No readings in this time range" />
            ) : (
              <Suspense fallback={<Loading />}>
                <Charts
                  chart={chart}
                  statistic={chart.to - chart.from > 2 * HOUR ? statistic : 'mean'}
                />
              </Suspense>
            )
          }
        </QueryState>
      </div>
    </Card>
  );
}
