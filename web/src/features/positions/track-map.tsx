import { GeoJSONSource, Marker, type Map as MapLibre } from 'maplibre-gl';
import { useEffect, useRef } from 'react';
import { TRACK_DAYS, type Position, type TrackPoint } from '#shared/positions/contracts';
import type { Pin } from '#shared/requests/coordinates';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { boundsOf } from '../../widgets/map/bounds';
import { APPROXIMATE_INK } from '../../widgets/map/inks';
import { useBaseMap } from '../../widgets/map/use-base-map';
import { trackShapes } from './track-shapes';

const SOURCE = 'track';
/** Leaves room for the labels, and for the caption above them. */
const PADDING = { top: 84, bottom: 48, left: 56, right: 56 };

function addLayers(map: MapLibre): void {
  map.addSource(SOURCE, { type: 'geojson', data: { type: 'FeatureCollection', features: [] } });
  map.addLayer({
    id: 'track-cells',
    type: 'fill',
    source: SOURCE,
    filter: ['!=', ['get', 'role'], 'order'],
    paint: {
      'fill-color': APPROXIMATE_INK,
      'fill-opacity': ['match', ['get', 'role'], 'current', 0.8, 0.25],
    },
  });
  map.addLayer({
    id: 'track-order',
    type: 'line',
    source: SOURCE,
    filter: ['==', ['get', 'role'], 'order'],
    paint: { 'line-color': APPROXIMATE_INK, 'line-width': 1, 'line-dasharray': [2, 3] },
  });
}

/** Marks a place with a dot, and writes `text` above or below it. */
function useLabel(map: MapLibre | null, text: string, pin: Pin | null, side: 'top' | 'bottom') {
  const { latitude, longitude } = pin ?? {};
  useEffect(() => {
    if (!map || latitude === undefined || longitude === undefined) return;
    const element = document.createElement('div');
    element.className = 'rounded border bg-surface px-1.5 text-xs font-medium';
    element.textContent = text;
    const marker = new Marker({ element, anchor: side, offset: [0, side === 'top' ? 8 : -8] });
    const dot = document.createElement('div');
    dot.className = 'size-2.5 rounded-full border-2 border-surface bg-ink';
    const markers = [new Marker({ element: dot }), marker];
    for (const each of markers) each.setLngLat([longitude, latitude]).addTo(map);
    return () => markers.forEach((each) => each.remove());
  }, [map, text, latitude, longitude, side]);
}

interface TrackMapProps {
  /** Marked as well, if given. */
  address: Pin | null;
  position: Position;
  points: TrackPoint[];
}

export function TrackMap({ address, position, points }: TrackMapProps) {
  const { container, map, failure, retry } = useBaseMap();
  const isFitted = useRef(false);
  useLabel(map, 'Address', address, 'top');
  useLabel(map, 'Last reported', position, 'bottom');

  useEffect(() => {
    if (!map) return;
    if (!map.getSource(SOURCE)) addLayers(map);
    const source = map.getSource(SOURCE);
    const features = trackShapes(points, position);
    if (source instanceof GeoJSONSource)
      void source.setData({ type: 'FeatureCollection', features });
  }, [map, points, position]);

  useEffect(() => {
    // Once only, so that a new reading does not undo the user's zoom.
    if (!map || isFitted.current) return;
    isFitted.current = true;
    const shown = [...points, position, ...(address ? [address] : [])];
    map.fitBounds(boundsOf(shown), { padding: PADDING, maxZoom: 8, animate: false });
  });

  return (
    <>
      <div ref={container} className="size-full" />
      <p className="absolute top-2.5 left-2.5 rounded border bg-surface px-2 py-1 text-xs text-muted">
        Areas of the last {TRACK_DAYS} days, not a route
      </p>
      {failure && (
        <div className="absolute inset-0 z-3 grid place-items-center bg-surface p-4">
          <Notice tone="warn" title={failure} action={<Button onClick={retry}>Try Again</Button>} />
        </div>
      )}
    </>
  );
}
