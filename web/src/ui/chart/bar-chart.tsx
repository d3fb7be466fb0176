import { Bar, BarChart as Chart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, GRID, TOOLTIP } from './chart-theme';

interface BarChartProps {
  /** What the bars measure. It also names the chart for a screen reader. */
  label: string;
  bars: { label: string; value: number | null }[];
  /** Any CSS colour. */
  color: string;
  height: number;
  formatValue(value: number): string;
}

/** This pulls in recharts, so import it with `lazy`. */
export function BarChart({ label, bars, color, height, formatValue }: BarChartProps) {
  return (
    <Chart responsive width="100%" height={height} data={bars} aria-label={label}>
      <CartesianGrid {...GRID} />
      <XAxis {...AXIS} dataKey="label" minTickGap={24} />
      <YAxis {...AXIS} axisLine={false} width={44} />
      <Tooltip
        {...TOOLTIP}
        cursor={{ fill: 'var(--color-raised)' }}
        formatter={(value) => formatValue(Number(value))}
      />
      <Bar
        dataKey="value"
        name={label}
        fill={color}
        maxBarSize={48}
        radius={[2, 2, 0, 0]}
        isAnimationActive={false}
      />
    </Chart>
  );
}
