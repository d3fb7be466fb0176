import { useMemo } from 'react';
import { getMapPositions, getMapStatuses, STATUS_LETTERS } from '#shared/fleet/contracts';
import type { LineFilter } from '#shared/fleet/contracts';
import { statusSchema, type Status } from '#shared/fleet/status';
import { unlessHinted } from '../../lib/hinted-polling';
import { useRead } from '../../lib/queries';
import { STATUS_POLL_MS } from './line-list';

export interface Marker {
  serviceLineNumber: string;
  status: Status;
  longitude: number;
  latitude: number;
  /** Set for a vessel or vehicle, which is drawn roughly where it was then. */
  reportedAt?: string;
}

const STATUS_BY_LETTER = new Map<string, Status>(
  statusSchema.options.map((status) => [STATUS_LETTERS[status], status]),
);

/** Positions are fetched once per version; only statuses are polled. Null until the two agree. */
export function useMarkers(filter: Partial<LineFilter>) {
  const statuses = useRead(getMapStatuses, filter, {
    pollMs: unlessHinted(STATUS_POLL_MS),
    staleMs: STATUS_POLL_MS,
  });
  const version = statuses.data?.version;
  const positions = useRead(
    getMapPositions,
    { version },
    { enabled: Boolean(version), staleMs: Infinity },
  );

  const letters = statuses.data?.statuses;
  const moving = statuses.data?.moving;
  const places = positions.data;
  const markers = useMemo(() => {
    if (letters === undefined || !moving || !places || places.version !== version) return null;
    const movingNumbers = new Set(moving.map((each) => each.serviceLineNumber));
    const fixed = places.serviceLineNumbers.flatMap((serviceLineNumber, at): Marker[] => {
      if (movingNumbers.has(serviceLineNumber)) return [];
      const status = STATUS_BY_LETTER.get(letters.charAt(at));
      const [longitude = 0, latitude = 0] = [places.longitudes[at], places.latitudes[at]];
      return status ? [{ serviceLineNumber, status, longitude, latitude }] : [];
    });
    return [...fixed, ...moving];
  }, [letters, moving, places, version]);
  return { markers, error: statuses.error ?? positions.error };
}
