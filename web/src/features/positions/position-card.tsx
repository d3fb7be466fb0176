import { lazy, Suspense, useEffect, useState } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLinePosition, getLineTrack, setLineMobility } from '#shared/positions/contracts';
import type { Position } from '#shared/positions/contracts';
import { MINUTE } from '#shared/time/durations';
import { formatAgo, formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { Loading, QueryState } from '../../ui/query-state';
import { MobilityDialog } from './mobility-dialog';
import { formatPlace, TrackDays } from './track-days';

function MissingMap() {
  return <Notice tone="warn" title="Error loading map" />;
}

// The map and cell libraries are large, and only the few lines that move need them.
const TrackMap = lazy(async () => {
  try {
    return { default: (await import('./track-map')).TrackMap };
  } catch {
    return { default: MissingMap };
  }
});

interface TrackProps {
  line: LineDetail;
  position: Position;
  isAway: boolean;
}

function Track({ line: { serviceLineNumber, latitude, longitude }, position, isAway }: TrackProps) {
  const address =
    isAway && latitude !== null && longitude !== null ? { latitude, longitude } : null;
  const query = useRead(getLineTrack, { serviceLineNumber });
  const { refetch } = query;
  // A track grows only when the cell changes, so it is not polled.
  useEffect(() => void refetch({ cancelRefetch: false }), [position.cell, refetch]);
  return (
    <QueryState query={query} errorTitle="Failed to load the track">
      {({ points }) => (
        <div className="grid grid-cols-1 gap-4 lg:grid-cols-[1fr_20rem]">
          <section
            aria-label="Track map"
            className="relative isolate h-80 overflow-hidden rounded-lg border"
          >
            <Suspense fallback={<Loading text="Loading map..." />}>
              <TrackMap {...{ address, position, points }} />
            </Suspense>
          </section>
          <TrackDays points={points} />
        </div>
      )}
    </QueryState>
  );
}

function summaryOf(position: Position | null): string {
  if (!position) return 'The dish has not reported a position yet.';
  return `Last reported ${formatAgo(position.reportedAt)}, within about 10 km of ${formatPlace(position)}.`;
}

/** Only for a vessel or vehicle, or a fixed dish that is far from its address. */
export function PositionCard({ line }: { line: LineDetail }) {
  const { serviceLineNumber } = line;
  const { data } = useRead(getLinePosition, { serviceLineNumber }, { pollMs: MINUTE, staleMs: 0 });
  const maySet = useCanCall(setLineMobility);
  const [isSetting, setIsSetting] = useState(false);
  if (!data || (!data.isMoving && !data.isAway)) return null;

  const { position, isAway } = data;
  return (
    <Card
      title="Position"
      description={summaryOf(position)}
      actions={
        <>
          {position && <Badge tone="info">Approximate</Badge>}
          {maySet && <Button onClick={() => setIsSetting(true)}>Fixed or Moving</Button>}
        </>
      }
    >
      {isAway && position && (
        <Notice
          tone="warn"
          title={`About ${formatCount(position.kmFromAddress ?? 0)} km from its address`}
        >
          The dish was moved, or the address is wrong. Starlink may stop a fixed plan there.
        </Notice>
      )}
      {position && <Track {...{ line, position, isAway }} />}
      {isSetting && <MobilityDialog line={line} onClose={() => setIsSetting(false)} />}
    </Card>
  );
}
