import { lazy, Suspense } from 'react';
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

/** The lines that pass a filter, on a map. */
export function FleetMap({ filter }: { filter: Partial<LineFilter> }) {
  return (
    <section
      aria-label="Fleet map"
      className="relative isolate h-[420px] overflow-hidden rounded-lg border bg-surface lg:h-[700px]"
    >
      <Suspense fallback={<Loading text="Loading map..." />}>
        <FleetMapCanvas filter={filter} />
      </Suspense>
    </section>
  );
}
