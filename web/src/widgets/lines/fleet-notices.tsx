import { useEffect, useRef } from 'react';
import { getFleetHealth, type FleetHealth } from '#shared/fleet/contracts';
import { isOpen } from '#shared/jobs/job';
import { SECOND } from '#shared/time/durations';
import { formatAgo, formatCount, formatDateTime } from '../../lib/format';
import { untilStale } from '../../lib/hinted-polling';
import { refreshTopics, useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { STATUS_POLL_MS } from './line-list';

function isSettling(health: FleetHealth | undefined, showsSyncs: boolean): boolean {
  const awaitsTelemetry = health?.connected && !health.readThrough && !health.stale;
  const showsProgress = (showsSyncs || !health?.syncedAt) && health?.syncs.some(isOpen);
  return Boolean(showsProgress || (awaitsTelemetry && health.collectionProblem));
}

/**
 * Polls closely during the first sync, or during any for a page that `showsSyncs`. Rereads the
 * lines when one ends or collection changes state.
 */
export function useFleetHealth({ showsSyncs = false } = {}) {
  const health = useRead(
    getFleetHealth,
    {},
    {
      pollMs: (data) =>
        isSettling(data, showsSyncs) ? 2 * SECOND : untilStale(data, STATUS_POLL_MS),
      staleMs: STATUS_POLL_MS,
    },
  );
  const milestone = health.data && `${health.data.syncedAt} ${health.data.collectionProblem}`;
  const lastMilestone = useRef(milestone);
  useEffect(() => {
    if (lastMilestone.current && lastMilestone.current !== milestone) void refreshTopics(['lines']);
    lastMilestone.current = milestone;
  }, [milestone]);
  return health;
}

export function FleetNotices({ health }: { health: FleetHealth }) {
  const { stale, syncedAt, readThrough, collectionProblem, syncs, suspensions } = health;
  const syncError = syncs.find((sync) => sync.error)?.error;
  const firstSync = syncedAt ? undefined : syncs.find(isOpen);
  const progress = firstSync?.progress;
  return (
    <>
      {suspensions.map(({ accountNumber, reasons }) => (
        <Notice
          key={accountNumber}
          tone="bad"
          title={`Starlink has suspended account ${accountNumber}`}
        >
          {reasons.join(', ')}
        </Notice>
      ))}
      {stale && (
        <Notice tone="warn" title="Stale data: showing the last known fleet">
          {syncError && `The last sync failed: ${syncError.replace(/\.$/, '')}. `}
          {syncedAt && `Service lines were last synced ${formatAgo(syncedAt)}. `}
          {collectionProblem &&
            readThrough &&
            `Statuses are unknown, as there has been no telemetry since ${formatDateTime(readThrough)}.`}
        </Notice>
      )}
      {firstSync && (
        <Notice title="Fetching your fleet from Starlink">
          {progress && (
            <div className="grid gap-2">
              {progress.label}: {formatCount(progress.done)} of {formatCount(progress.total)}
              <ProgressBar {...progress} />
            </div>
          )}
        </Notice>
      )}
    </>
  );
}
