import clsx from 'clsx';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLineUptime, type LineUptime } from '#shared/outages/contracts';
import { formatSpan, formatUptimePercent } from '#shared/outages/uptime-text';
import { HOUR } from '#shared/time/durations';
import { counted, formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';

/** Height repeats the colour, for those who cannot tell red from green. */
function lookOf({ upMs, downMs, unknownMs, expectedMs }: LineUptime['days'][number]) {
  if (downMs > 0) {
    const className = downMs >= HOUR ? 'h-2.5 bg-bad' : 'h-4 bg-warn';
    return { className, text: `down for ${formatSpan(downMs)}` };
  }
  if (unknownMs > upMs) {
    return { className: 'h-6 bg-muted/40', text: `not monitored for ${formatSpan(unknownMs)}` };
  }
  if (expectedMs > 0) {
    return { className: 'h-6 bg-accent/60', text: `off as expected for ${formatSpan(expectedMs)}` };
  }
  if (upMs > 0) return { className: 'h-6 bg-good', text: 'no outage' };
  return { className: 'h-6 bg-raised', text: 'nothing counted' };
}

/** A mark for each day of the cycle. The uptime section keeps the same read fresh. */
export function UptimeBar({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const { data, error } = useRead(getLineUptime, { serviceLineNumber, cyclesAgo: 0 });
  if (!data) return <p className="text-muted">{error ? 'Could not be loaded' : 'Loading...'}</p>;
  const days = data.days.map((day) => ({ date: formatUtcDate(day.date), ...lookOf(day) }));
  const daysDown = data.days.filter(({ downMs }) => downMs > 0).length;
  return (
    <>
      <div
        role="img"
        aria-label={`Outages on ${counted(daysDown, 'day')} of this cycle`}
        className="flex h-6 items-end gap-px"
      >
        {days.map(({ date, className, text }) => (
          <span
            key={date}
            title={`${date}: ${text}`}
            className={clsx('flex-1 rounded-xs', className)}
          />
        ))}
      </div>
      <p className="mt-1 text-xs text-muted">
        <span className="text-sm font-medium text-ink">{formatUptimePercent(data)}</span>
        {` · ${counted(data.outageCount, 'outage')}`}
        {data.expectedMs > 0 && ` · ${formatSpan(data.expectedMs)} off as expected`}
        {data.unknownMs > 0 && ` · ${formatSpan(data.unknownMs)} not monitored`}
      </p>
    </>
  );
}
