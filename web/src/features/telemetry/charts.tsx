import clsx from 'clsx';
import { memo } from 'react';
import type { Chart, Metric } from '#shared/telemetry/contracts';
import { TimeChart } from '../../ui/chart/time-chart';
import { chartRows, overall, type Statistic } from './chart-rows';

interface Panel {
  title: string;
  series: { metric: Metric; label: string; color: string }[];
  unit: 'Mbps' | 'ms' | '%';
  decimals: number;
  minTop: number;
  /** A peak says nothing where more is better. */
  isAverageOnly?: boolean;
}

const ACCENT = 'var(--color-accent)';
const WARN = 'var(--color-warn)';

function single(title: string, metric: Metric, color: string) {
  return { title, series: [{ metric, label: title, color }] };
}

const THROUGHPUT: Panel = {
  title: 'Throughput',
  series: [
    { metric: 'downlink', label: 'Download', color: ACCENT },
    { metric: 'uplink', label: 'Upload', color: WARN },
  ],
  unit: 'Mbps',
  decimals: 2,
  minTop: 1,
};

const QUALITY: Panel[] = [
  { ...single('Latency', 'latency', ACCENT), unit: 'ms', decimals: 0, minTop: 60 },
  { ...single('Packet loss', 'packetLoss', 'var(--color-bad)'), unit: '%', decimals: 1, minTop: 4 },
  { ...single('Obstruction', 'obstruction', WARN), unit: '%', decimals: 2, minTop: 4 },
  {
    ...single('Signal', 'signal', 'var(--color-good)'),
    unit: '%',
    decimals: 1,
    minTop: 100,
    isAverageOnly: true,
  },
];

interface ChartsProps {
  chart: Chart;
  statistic: Statistic;
}

function PanelChart({
  panel,
  chart,
  statistic,
  height,
}: ChartsProps & { panel: Panel; height: number }) {
  const { title, series, unit, isAverageOnly } = panel;
  const factor = unit === '%' ? 100 : 1;
  const formatValue = (value: number) =>
    value.toFixed(panel.decimals) + (unit === '%' ? unit : ` ${unit}`);
  const summaryOf = (metric: Metric) => {
    const figures = overall(chart, metric);
    if (!figures) return 'No readings';
    const average = `Average ${formatValue(figures.mean * factor)}`;
    return isAverageOnly ? average : `${average}, peak ${formatValue(figures.max * factor)}`;
  };
  const metrics = series.map(({ metric }) => metric);

  return (
    <figure
      aria-label={`${title} chart`}
      className={clsx('min-w-0', series.length > 1 && 'col-span-full')}
    >
      <figcaption
        className={clsx(
          'mb-1 flex flex-wrap items-baseline gap-x-4',
          series.length === 1 && 'xl:flex-col',
        )}
      >
        <span className="mr-auto font-medium">
          {title} <span className="font-normal text-muted">({unit})</span>
        </span>
        {series.map(({ metric, label, color }) => (
          <span key={metric} className="inline-flex items-center gap-1.5 text-xs text-muted">
            {series.length > 1 && (
              <>
                <span aria-hidden className="h-0.5 w-3" style={{ background: color }} />
                <span className="text-ink">{label}</span>
              </>
            )}
            {summaryOf(metric)}
          </span>
        ))}
      </figcaption>
      <TimeChart
        label={`${title} over time`}
        series={series}
        rows={chartRows(chart, metrics, isAverageOnly ? 'mean' : statistic, factor)}
        from={chart.from}
        to={chart.to}
        height={height}
        minTop={panel.minTop}
        syncId="telemetry"
        formatValue={formatValue}
      />
    </figure>
  );
}

/** Memoised: the page around it renders every few seconds, and a long range changes far less often. */
export const Charts = memo(function Charts(props: ChartsProps) {
  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-4 md:grid-cols-2 xl:grid-cols-4">
      <PanelChart {...props} panel={THROUGHPUT} height={400} />
      {QUALITY.map((panel) => (
        <PanelChart {...props} key={panel.title} panel={panel} height={140} />
      ))}
    </div>
  );
});
