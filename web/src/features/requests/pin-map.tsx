import { Marker } from 'maplibre-gl';
import { useEffect, useEffectEvent } from 'react';
import type { Pin } from '#shared/requests/coordinates';
import { Button } from '../../ui/button';
import { useBaseMap } from '../../widgets/map/use-base-map';
import { Notice } from '../../ui/notice';

const SITE_ZOOM = 9;

/** A click or a drag moves the pin. The map follows a pin that was put out of view. */
export function PinMap({ pin, onMove }: { pin: Pin | null; onMove(pin: Pin): void }) {
  const { container, map, failure, retry } = useBaseMap();
  const { latitude, longitude } = pin ?? {};
  const moveTo = useEffectEvent(({ lat, lng }: { lat: number; lng: number }) =>
    onMove({ latitude: lat, longitude: lng }),
  );

  useEffect(() => {
    const clicks = map?.on('click', (event) => moveTo(event.lngLat.wrap()));
    return () => clicks?.unsubscribe();
  }, [map]);

  useEffect(() => {
    if (!map || latitude === undefined || longitude === undefined) return;
    const center = { lat: latitude, lng: longitude };
    const marker = new Marker({ draggable: true, color: 'var(--color-action)' });
    marker.setLngLat(center).addTo(map);
    marker.on('dragend', () => moveTo(marker.getLngLat().wrap()));
    if (!map.getBounds().contains(center)) {
      map.jumpTo({ center, zoom: Math.max(map.getZoom(), SITE_ZOOM) });
    }
    return () => void marker.remove();
  }, [map, latitude, longitude]);

  return (
    <>
      <div ref={container} className="size-full" />
      {failure && (
        <div className="absolute inset-0 z-3 grid place-items-center bg-surface p-4">
          <Notice tone="warn" title={failure} action={<Button onClick={retry}>Try Again</Button>}>
            The coordinates can still be typed.
          </Notice>
        </div>
      )}
    </>
  );
}
