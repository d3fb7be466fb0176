import { useEffect, useRef, useState } from 'react';
import type { LineFilter } from '#shared/fleet/contracts';
import { formatCount } from '../../lib/format';
import { Button } from '../../ui/button';
import { useBaseMap } from '../map/use-base-map';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';
import { LinePopup } from './line-popup';
import { attachMarkers } from './marker-layers';
import { useMapView } from './use-map-view';
import { useMarkers, type Marker } from './use-markers';

export function FleetMapCanvas({ filter }: { filter: Partial<LineFilter> }) {
  const { container, map, failure, retry } = useBaseMap();
  const { markers, error } = useMarkers(filter);
  const [picked, setPicked] = useState<Marker | null>(null);
  const showMarkers = useRef<(markers: Marker[]) => void>(null);
  useMapView(map, markers, filter);

  useEffect(() => {
    showMarkers.current = map && attachMarkers(map, setPicked);
  }, [map]);

  useEffect(() => {
    if (markers) showMarkers.current?.(markers);
  }, [map, markers]);

  const shown = markers?.find((each) => each.serviceLineNumber === picked?.serviceLineNumber);
  const approximate = markers?.filter((each) => each.reportedAt).length ?? 0;
  const problem = failure ?? (markers ? null : error?.message);
  return (
    <>
      <div ref={container} className="size-full" />
      {map && shown && <LinePopup map={map} marker={shown} onClose={() => setPicked(null)} />}
      {map && markers && (
        <p className="absolute top-2.5 left-2.5 rounded border bg-surface px-2 py-1 text-xs text-muted">
          {formatCount(markers.length)} on the map
          {approximate > 0 && `, ${formatCount(approximate)} approximate`}
        </p>
      )}
      {(problem || !map) && (
        <div className="absolute inset-0 z-3 grid place-items-center bg-surface p-4">
          {problem ? (
            <Notice
              tone="bad"
              title="Error loading map"
              action={<Button onClick={retry}>Try Again</Button>}
            >
              {problem}
            </Notice>
          ) : (
            <Loading text="Loading map..." />
          )}
        </div>
      )}
    </>
  );
}
