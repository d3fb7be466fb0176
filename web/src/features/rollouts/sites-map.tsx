import { Marker } from 'maplibre-gl';
import { useEffect } from 'react';
import { Notice } from '../../ui/notice';
import { boundsOf } from '../../widgets/map/bounds';
import { useBaseMap } from '../../widgets/map/use-base-map';
import type { CheckedFile } from './check-file';

export function SitesMap({ rows }: Pick<CheckedFile, 'rows'>) {
  const { container, map, failure } = useBaseMap();

  useEffect(() => {
    const pins = rows.flatMap((row) => row.pin ?? []);
    if (!map || pins.length === 0) return;
    const markers = rows.flatMap(({ pin, site, verdict }) => {
      if (!pin) return [];
      const color = verdict === 'problem' ? 'var(--color-bad)' : 'var(--color-action)';
      const marker = new Marker({ color, scale: 0.6 });
      marker.setLngLat({ lat: pin.latitude, lng: pin.longitude }).addTo(map);
      marker.getElement().title = `Row ${site.rowNumber}: ${site.name}`;
      return marker;
    });
    map.fitBounds(boundsOf(pins), { padding: 40, maxZoom: 10, animate: false });
    return () => markers.forEach((marker) => marker.remove());
  }, [map, rows]);

  return (
    <div className="relative h-80 overflow-hidden rounded-lg border">
      <div ref={container} className="size-full" />
      {failure && (
        <div className="absolute inset-0 z-3 grid place-items-center bg-surface p-4">
          <Notice tone="warn" title={failure} />
        </div>
      )}
    </div>
  );
}
