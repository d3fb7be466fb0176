import { Map as MapLibre, NavigationControl, setWorkerUrl } from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import { useEffect, useRef, useState } from 'react';
import { getMapStyles } from '#shared/fleet/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { useRead } from '../../lib/queries';
import { useTheme } from '../../lib/theme';
import './map.css';

setWorkerUrl(workerUrl);

const MAX_ATTEMPTS = 3;
const DEFAULT_VIEW = { center: { lng: 30, lat: -19 }, zoom: 5.9 };

/**
 * A base map in the current theme. `map` is set once its style has loaded, and is a new map after a
 * change of theme, showing the same place.
 */
export function useBaseMap() {
  const container = useRef<HTMLDivElement>(null);
  const view = useRef(DEFAULT_VIEW);
  const styles = useRead(getMapStyles, {}, { staleMs: 30 * MINUTE });
  const theme = useTheme();
  const style = styles.data?.[theme];
  const [map, setMap] = useState<MapLibre | null>(null);
  const [failures, setFailures] = useState(0);
  const hasFailed = failures >= MAX_ATTEMPTS;

  useEffect(() => {
    if (!style || !container.current || hasFailed) return;
    let retryTimer: number | undefined;
    const fail = () => {
      retryTimer ??= window.setTimeout(() => setFailures(failures + 1), (failures + 1) * SECOND);
    };
    let created: MapLibre | undefined;
    try {
      const starting = new MapLibre({
        container: container.current,
        style,
        ...view.current,
        dragRotate: false,
        // The map fills a phone's width, so one finger must still scroll the page.
        cooperativeGestures: matchMedia('(pointer: coarse)').matches,
        attributionControl: { compact: false },
      });
      created = starting;
      starting.addControl(new NavigationControl({ showCompass: false }));
      starting.on('error', fail);
      void starting.once('style.load', () => {
        // From here an error is one missing tile, not a missing map.
        starting.off('error', fail);
        setMap(starting);
      });
    } catch {
      fail();
    }
    return () => {
      clearTimeout(retryTimer);
      if (created) view.current = { center: created.getCenter(), zoom: created.getZoom() };
      setMap(null);
      created?.remove();
    };
  }, [style, failures, hasFailed]);

  const retry = () => {
    setFailures(0);
    void styles.refetch();
  };
  const keyFailure = styles.isError && !style ? 'Failed to fetch map token' : null;
  return { container, map, retry, failure: hasFailed ? 'Failed to initialize map' : keyFailure };
}
