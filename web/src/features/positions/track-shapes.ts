import type { Feature, Position as Coordinates } from 'geojson';
import { cellToBoundary } from 'h3-js';
import type { TrackPoint } from '#shared/positions/contracts';
import type { Pin } from '#shared/requests/coordinates';

type Cell = Omit<TrackPoint, 'at'>;

/** The same meridian, within half a turn of `near`, so that no shape goes the long way round. */
function beside(near: number, longitude: number): number {
  return longitude + 360 * Math.round((near - longitude) / 360);
}

function outline({ cell, longitude: centre }: Cell, role: 'past' | 'current'): Feature {
  const ring = cellToBoundary(cell, true).map(([east, north]) => [beside(centre, east), north]);
  return {
    type: 'Feature',
    properties: { role },
    geometry: { type: 'Polygon', coordinates: [ring] },
  };
}

function path(pins: Pin[]): Feature {
  const coordinates: Coordinates[] = [];
  for (const { latitude, longitude } of pins) {
    coordinates.push([beside(coordinates.at(-1)?.[0] ?? longitude, longitude), latitude]);
  }
  const geometry = { type: 'LineString' as const, coordinates };
  return { type: 'Feature', properties: { role: 'order' }, geometry };
}

/** Each cell once, and a line that shows only their order: the route between them is not known. */
export function trackShapes(points: Cell[], current: Cell): Feature[] {
  const past = new Map(points.map((point) => [point.cell, point]));
  past.delete(current.cell);
  return [
    ...[...past.values()].map((point) => outline(point, 'past')),
    ...(points.length > 1 ? [path(points)] : []),
    outline(current, 'current'),
  ];
}
