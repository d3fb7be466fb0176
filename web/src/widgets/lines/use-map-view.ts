import type { Map as MapLibre } from 'maplibre-gl';
import { useEffect, useRef } from 'react';
import * as z from 'zod';
import type { LineFilter } from '#shared/fleet/contracts';
import { recallPageState, rememberPageState, usePageStateKey } from '../../lib/page-state';
import { boundsOf } from '../map/bounds';
import type { Marker } from './use-markers';

const viewSchema = z.object({
  filterKey: z.string(),
  center: z.tuple([z.number(), z.number().min(-90).max(90)]),
  zoom: z.number(),
});

/**
 * Fits the map to its markers when the filter changes, and never for a refetch. A user who moved
 * the map, and comes back to the page with the same filter, finds it where they left it.
 */
export function useMapView(
  map: MapLibre | null,
  markers: Marker[] | null,
  filter: Partial<LineFilter>,
) {
  const key = usePageStateKey('map');
  const filterKey = JSON.stringify(filter);
  const placedFor = useRef<string>(null);

  useEffect(() => {
    if (!map || !markers?.length || placedFor.current === filterKey) return;
    placedFor.current = filterKey;
    const saved = recallPageState(key, viewSchema);
    if (saved?.filterKey === filterKey) {
      map.jumpTo({ center: saved.center, zoom: saved.zoom });
    } else {
      map.fitBounds(boundsOf(markers), { padding: 48, maxZoom: 9, animate: false });
      rememberPageState(key, null);
    }
  }, [map, markers, key, filterKey]);

  useEffect(() => {
    const subscription = map?.on('moveend', ({ originalEvent }) => {
      // Fitting and resizing end a move too, but no input of the user's caused them.
      if (!originalEvent) return;
      rememberPageState(key, { filterKey, center: map.getCenter().toArray(), zoom: map.getZoom() });
    });
    return () => subscription?.unsubscribe();
  }, [map, key, filterKey]);
}
