import { Popup, type Map as MapLibre } from 'maplibre-gl';
import { useEffect, useEffectEvent, useState } from 'react';
import { createPortal } from 'react-dom';
import { Link } from 'react-router-dom';
import { getLine } from '#shared/fleet/contracts';
import { formatAgo } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { QueryState } from '../../ui/query-state';
import { LineDetails } from './line-card';
import { STATUS_POLL_MS } from './line-list';
import type { Marker } from './use-markers';

/** Rendered by React into the popup, so that names stay text. */
export function LinePopup({
  map,
  marker,
  onClose,
}: {
  map: MapLibre;
  marker: Marker;
  onClose(): void;
}) {
  const { serviceLineNumber, longitude, latitude } = marker;
  const line = useRead(getLine, { serviceLineNumber }, { pollMs: STATUS_POLL_MS, staleMs: 0 });
  const [content] = useState(() => document.createElement('div'));
  const close = useEffectEvent(onClose);

  useEffect(() => {
    const popup = new Popup({ offset: 25, closeButton: false, maxWidth: 'none' })
      .setLngLat([longitude, latitude])
      .setDOMContent(content)
      .addTo(map);
    const subscription = popup.on('close', () => close());
    return () => {
      subscription.unsubscribe();
      popup.remove();
    };
  }, [map, longitude, latitude, content]);

  return createPortal(
    <div role="dialog" aria-label="Service line" className="grid w-64 grid-cols-1 gap-2 sm:w-80">
      <QueryState query={line} errorTitle="Failed to load Starlink status. Please try again later.">
        {(data) => (
          <>
            <LineDetails line={data} />
            {marker.reportedAt && (
              <p className="text-xs">
                Approximate position, reported {formatAgo(marker.reportedAt)}
              </p>
            )}
            <div className="flex justify-between gap-2 border-t pt-2 text-xs">
              <span className="truncate text-muted">{data.clientName ?? 'Unassigned'}</span>
              <Link to={paths.line(serviceLineNumber)} className="shrink-0 font-medium text-accent">
                View details
              </Link>
            </div>
          </>
        )}
      </QueryState>
    </div>,
    content,
  );
}
