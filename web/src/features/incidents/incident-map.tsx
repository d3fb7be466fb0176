import { useEffect, useRef, useState } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';
import { LinePopup } from '../../widgets/lines/line-popup';
import { attachMarkers } from '../../widgets/lines/marker-layers';
import type { Marker } from '../../widgets/lines/use-markers';
import { boundsOf } from '../../widgets/map/bounds';
import { useBaseMap } from '../../widgets/map/use-base-map';

export function IncidentMap({ markers }: { markers: Marker[] }) {
  const { container, map, failure, retry } = useBaseMap();
  const [picked, setPicked] = useState<Marker | null>(null);
  const showMarkers = useRef<(markers: Marker[]) => void>(null);
  const isPlaced = useRef(false);

  useEffect(() => {
    showMarkers.current = map && attachMarkers(map, setPicked);
  }, [map]);

  useEffect(() => {
    showMarkers.current?.(markers);
    if (!map || markers.length === 0 || isPlaced.current) return;
    isPlaced.current = true;
    map.fitBounds(boundsOf(markers), { padding: 48, maxZoom: 9, animate: false });
  }, [map, markers]);

  return (
    <div className="absolute inset-0">
      <div ref={container} className="size-full" />
      {map && picked && <LinePopup map={map} marker={picked} onClose={() => setPicked(null)} />}
      {!map && (
        <div className="absolute inset-0 z-3 grid place-items-center bg-surface p-4">
          {failure ? (
            <Notice
              tone="bad"
              title="Error loading map"
              action={<Button onClick={retry}>Try Again</Button>}
            >
              {failure}
            </Notice>
          ) : (
            <Loading text="Loading map..." />
          )}
        </div>
      )}
    </div>
  );
}
