import { Bar, CartesianGrid, ComposedChart, Legend, Line, Tooltip, XAxis, YAxis } from 'recharts';
import { formatMoney } from '#shared/money/money';
import type { BillingFigures } from '#shared/receivables/contracts';
import { AXIS, GRID, TOOLTIP } from '../../ui/chart/chart-theme';

const BAR = { maxBarSize: 22, radius: 2, isAnimationActive: false };
const shortMonth = new Intl.DateTimeFormat('en-US', { month: 'short', timeZone: 'UTC' });
const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

/** This pulls in recharts, so import it with `lazy`. */
export function TrendChart({ months, currency }: BillingFigures) {
  const points = months.map(({ month, billed, collected, margin }) => ({
    label: shortMonth.format(new Date(month)),
    billed: Number(billed),
    collected: Number(collected),
    margin: margin === null ? null : Number(margin),
  }));
  return (
    <ComposedChart responsive width="100%" height={220} data={points} aria-label="Twelve months">
      <CartesianGrid {...GRID} />
      <XAxis {...AXIS} dataKey="label" />
      <YAxis
        {...AXIS}
        axisLine={false}
        width={48}
        tickFormatter={(value: number) => compact.format(value)}
      />
      <Tooltip {...TOOLTIP} formatter={(value) => formatMoney(String(value), currency)} />
      <Legend iconSize={8} labelStyle={{ color: 'var(--color-muted)' }} />
      <Bar {...BAR} dataKey="billed" name="Billed" fill="var(--color-muted)" />
      <Bar {...BAR} dataKey="collected" name="Collected" fill="var(--color-action)" />
      <Line
        dataKey="margin"
        name="Margin"
        stroke="var(--color-good)"
        strokeWidth={2}
        isAnimationActive={false}
      />
    </ComposedChart>
  );
}
