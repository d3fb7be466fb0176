import { format, startOfDay } from 'date-fns';
import {
  Area,
  AreaChart,
  CartesianGrid,
  Tooltip,
  XAxis,
  YAxis,
  type DotItemDotProps,
} from 'recharts';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { AXIS, GRID, TOOLTIP } from './chart-theme';

/** A value for each series. Null breaks the line. */
export interface TimeRow {
  at: number;
  values: (number | null)[];
}

interface TimeChartProps {
  /** Names the chart for a screen reader. */
  label: string;
  series: { label: string; color: string }[];
  rows: TimeRow[];
  from: number;
  to: number;
  height: number;
  /** The axis reaches at least this high, so that noise near zero looks small. */
  minTop: number;
  /** Charts that share this show their tooltips together. */
  syncId?: string;
  formatValue(value: number): string;
}

const TICK_STEPS = [3 * MINUTE, 10 * MINUTE, 2 * HOUR, 4 * HOUR, DAY, 2 * DAY, 5 * DAY];

/** Round times in the viewer's zone. */
function timeTicks(from: number, to: number) {
  const step = TICK_STEPS.find((each) => (to - from) / each <= 7.5) ?? 30 * DAY;
  const ticks = [];
  for (let at = startOfDay(from).getTime(); at <= to; at += step) {
    // Two hours on, a clock change has not moved the tick to the day before.
    const tick = step < DAY ? at : startOfDay(at + 2 * HOUR).getTime();
    if (tick >= from && tick <= to) ticks.push(tick);
  }
  return { ticks, tickFormatter: (at: number) => format(at, step < DAY ? 'h:mm a' : 'MMM d') };
}

function valueTicks(top: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(top / 4));
  const step = magnitude * ([1, 2, 2.5, 5].find((each) => 4 * each * magnitude >= top) ?? 10);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, count) => count * step);
}

/** A value with a gap on both sides makes no line, so it gets a dot. */
function loneDots(rows: TimeRow[], position: number, color: string) {
  const has = (index: number) => (rows[index]?.values[position] ?? null) !== null;
  const isLone = (index: number) => has(index) && !has(index - 1) && !has(index + 1);
  if (!rows.some((_, index) => isLone(index))) return false;
  return ({ cx, cy, index }: DotItemDotProps) =>
    isLone(index) && <circle key={index} cx={cx} cy={cy} r={1.5} fill={color} />;
}

/** This pulls in recharts, so import it with `lazy`. */
export function TimeChart({ label, series, rows, from, to, ...props }: TimeChartProps) {
  const top = Math.max(props.minTop, ...rows.flatMap((row) => row.values.map((each) => each ?? 0)));
  const ticks = valueTicks(top);
  const timeFormat = to - from > 2 * HOUR ? 'MMM d, h:mm a' : 'MMM d, h:mm:ss a';
  return (
    <AreaChart
      responsive
      width="100%"
      height={props.height}
      data={rows}
      syncId={props.syncId}
      aria-label={label}
      margin={{ top: 8, right: 8 }}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        {...timeTicks(from, to)}
        dataKey="at"
        type="number"
        domain={[from, to]}
        minTickGap={16}
      />
      <YAxis
        {...AXIS}
        axisLine={false}
        width={40}
        ticks={ticks}
        domain={[0, ticks.at(-1) ?? top]}
        tickFormatter={(value: number) => String(Number(value.toPrecision(3)))}
      />
      <Tooltip
        {...TOOLTIP}
        cursor={{ stroke: 'var(--color-muted)' }}
        labelFormatter={(at) => format(Number(at), timeFormat)}
        formatter={(value) => props.formatValue(Number(value))}
      />
      {series.map(({ label: name, color }, position) => (
        <Area
          key={name}
          name={name}
          dataKey={`values.${position}`}
          stroke={color}
          strokeWidth={1.25}
          fill={color}
          fillOpacity={0.1}
          dot={loneDots(rows, position, color)}
          activeDot={{ r: 3, stroke: 'var(--color-surface)' }}
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}
