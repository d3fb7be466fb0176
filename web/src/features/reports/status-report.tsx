import { lazy, Suspense } from 'react';
import * as z from 'zod';
import {
  getStatusHistory,
  HISTORY_RANGES,
  historyRangeSchema,
  type StatusHistory,
} from '#shared/reports/contracts';
import { MINUTE } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import type { CsvColumns } from '../../lib/csv';
import { formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { EmptyState, Loading, QueryState } from '../../ui/query-state';

const TimeChart = lazy(async () => ({
  default: (await import('../../ui/chart/time-chart')).TimeChart,
}));

type Point = StatusHistory['points'][number];

const addressSchema = z.object({ range: historyRangeSchema.catch('7d') });
const RANGE_OPTIONS = historyRangeSchema.options.map((value) => ({
  value,
  label: HISTORY_RANGES[value].label,
}));

/** A chart each, as a few lines down would not show on the scale of a whole fleet. */
const CHARTS = [
  { field: 'online', title: 'Lines online', color: 'var(--color-good)' },
  { field: 'down', title: 'Lines down', color: 'var(--color-bad)' },
  { field: 'unknown', title: 'Lines not monitored', color: 'var(--color-muted)' },
] as const;

const CSV_COLUMNS: CsvColumns<Point> = {
  From: ({ at }) => at,
  'Lines online': ({ online }) => online,
  'Lines down': ({ down }) => down,
  'Lines not monitored': ({ unknown }) => unknown,
};

function valueOf(point: Point, field: (typeof CHARTS)[number]['field']): number | null {
  return field === 'unknown' || point.online + point.down > 0 ? point[field] : null;
}

function Charts({ history: { from, to, points } }: { history: StatusHistory }) {
  if (!points.some(({ online, down }) => online + down > 0)) {
    return (
      <Card>
        <EmptyState title="No status has been recorded in this time" />
      </Card>
    );
  }
  const shown = CHARTS.filter(
    ({ field }) => field !== 'unknown' || points.some(({ unknown }) => unknown > 0),
  );
  return (
    <Suspense fallback={<Loading />}>
      {shown.map(({ field, title, color }) => (
        <Card key={field} title={title}>
          <TimeChart
            label={title}
            series={[{ label: title, color }]}
            rows={points.map((point) => ({
              at: Date.parse(point.at),
              values: [valueOf(point, field)],
            }))}
            from={Date.parse(from)}
            to={Date.parse(to)}
            height={field === 'unknown' ? 100 : 160}
            minTop={4}
            syncId="fleet-status"
            formatValue={formatCount}
          />
        </Card>
      ))}
    </Suspense>
  );
}

export function StatusReport() {
  const [{ range }, update] = useAddressState(addressSchema);
  const query = useRead(getStatusHistory, { range }, { pollMs: 15 * MINUTE, keepPrevious: true });
  const points = query.data?.points;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <FilterButtons
          label="Range"
          options={RANGE_OPTIONS}
          value={range}
          onChange={(next) => update({ range: next })}
        />
        <p className="mr-auto text-muted max-sm:order-1">
          Averages. Cancelled lines and lines with no terminal are left out.
        </p>
        {points && (
          <ExportButton
            name="fleet-status"
            columns={CSV_COLUMNS}
            fetchPage={() => ({ items: points })}
          />
        )}
      </div>
      <QueryState query={query} errorTitle="Failed to load the fleet's status">
        {(history) => <Charts history={history} />}
      </QueryState>
    </>
  );
}
