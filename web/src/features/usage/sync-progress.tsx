import { Play } from 'lucide-react';
import { useState } from 'react';
import { SECOND } from '#shared/time/durations';
import { getUsageProgress, startUsageRound, type UsageProgress } from '#shared/usage/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Switch } from '../../ui/controls';
import { QueryState } from '../../ui/query-state';
import { rereadRound, whileLive } from './live-reads';
import { ResetMenu } from './reset-menu';
import { RoundEstimate } from './round-estimate';
import { RoundOverview, RoundStats } from './round-overview';
import { TrackerTable } from './tracker-table';

function pollInterval(progress: UsageProgress | undefined): number {
  return (progress?.round?.status === 'active' ? 3 : 10) * SECOND;
}

export function SyncProgress({ accountNumber }: { accountNumber: string }) {
  const [isLive, setLive] = useState(true);
  const progress = useRead(
    whileLive(getUsageProgress, isLive),
    { accountNumber },
    { pollMs: isLive ? pollInterval : undefined, staleMs: 0 },
  );
  const start = useCommand(startUsageRound, { success: 'Sync started' });
  const startRound = () =>
    start.mutate(
      { accountNumber },
      {
        onSettled: rereadRound,
        onError: (error) =>
          toastError('Sync Failed', `Failed to start sync process: ${error.message}`),
      },
    );

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <h2 className="mr-auto text-base font-semibold">Data Usage Sync with Validation</h2>
        <Switch label="Real-time updates" checked={isLive} onChange={setLive} />
        <div className="flex gap-2">
          <ResetMenu accountNumber={accountNumber} />
          <Button variant="primary" icon={Play} busy={start.isPending} onClick={startRound}>
            Start Sync
          </Button>
        </div>
      </div>
      <QueryState query={progress} errorTitle="Error Loading Status">
        {(data) => (
          <>
            <RoundStats progress={data} />
            <div className="grid gap-4 md:grid-cols-2">
              <RoundOverview progress={data} />
              <RoundEstimate progress={data} />
            </div>
            <TrackerTable accountNumber={accountNumber} progress={data} isLive={isLive} />
          </>
        )}
      </QueryState>
    </>
  );
}
