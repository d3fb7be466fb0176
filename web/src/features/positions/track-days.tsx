import { TRACK_DAYS, type TrackPoint } from '#shared/positions/contracts';
import type { Pin } from '#shared/requests/coordinates';
import { formatUtcDate } from '../../lib/format';

export function formatPlace({ latitude, longitude }: Pin): string {
  const north = `${Math.abs(latitude).toFixed(2)}° ${latitude < 0 ? 'S' : 'N'}`;
  return `${north}, ${Math.abs(longitude).toFixed(2)}° ${longitude < 0 ? 'W' : 'E'}`;
}

/** The track in words, for those who cannot use the map: where each day of travel ended. */
export function TrackDays({ points }: { points: TrackPoint[] }) {
  const lastOfDay = new Map(points.map((point) => [point.at.slice(0, 10), point]));
  return (
    <section
      aria-label="Track by day"
      tabIndex={0}
      className="max-h-48 overflow-y-auto lg:max-h-80"
    >
      <h3 className="mb-1 text-xs text-muted">Where each day of travel ended (UTC)</h3>
      {points.length === 0 && <p>No move in the last {TRACK_DAYS} days.</p>}
      <ul className="divide-y">
        {[...lastOfDay].reverse().map(([day, point]) => (
          <li key={day} className="flex justify-between gap-3 py-1.5 pr-2">
            <span className="text-muted">{formatUtcDate(point.at)}</span>
            {formatPlace(point)}
          </li>
        ))}
      </ul>
    </section>
  );
}
