import { lazy, Suspense, useEffect, useRef, useState } from 'react';
import type { LineFilter } from '#shared/fleet/contracts';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';

function MissingMap() {
  return <Notice tone="bad" title="Error loading map" />;
}

// The map library is most of the app's script, so the list does not wait for it, or fail with it.
const FleetMapCanvas = lazy(async () => {
  try {
    return { default: (await import('./fleet-map-canvas')).FleetMapCanvas };
  } catch {
    return { default: MissingMap };
  }
});

/** When the map's script is fetched. A map that has loaded stays. */
export type MapLoading = 'now' | 'in-view' | 'later';

interface FleetMapProps {
  filter: Partial<LineFilter>;
  loads?: MapLoading;
}

/** The lines that pass a filter, on a map. */
export function FleetMap({ filter, loads = 'now' }: FleetMapProps) {
  const frame = useRef<HTMLElement>(null);
  const [isWanted, setIsWanted] = useState(loads === 'now');
  useEffect(() => {
    if (loads !== 'in-view' || !frame.current) return;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) setIsWanted(true);
    });
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [loads]);
  return (
    <section
      ref={frame}
      aria-label="Fleet map"
      className="relative isolate h-[420px] overflow-hidden rounded-lg border bg-surface lg:h-[700px]"
    >
      <Suspense fallback={<Loading text="Loading map..." />}>
        {isWanted && <FleetMapCanvas filter={filter} />}
      </Suspense>
    </section>
  );
}
