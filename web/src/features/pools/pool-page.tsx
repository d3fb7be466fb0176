import { Plus } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { getPool, type Pool, type PoolMember } from '#shared/pools/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatAgo, formatUtcDate, counted } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { Stat, StatGrid } from '../../ui/stat';
import { JoinDialog, TopUpDialog } from './pool-dialogs';
import { PoolOutlook } from './pool-outlook';
import { RefreshPools, useRefreshPools } from './refresh-pools';

const addressSchema = z.object(listAddress(25));

const COLUMNS: Column<PoolMember>[] = [
  {
    header: 'Service Line',
    cell: (member) => (
      <div className="flex items-center gap-2">
        <LineLink line={member} showsNumber />
        {member.hasLeft && <Badge>Has left</Badge>}
      </div>
    ),
  },
  { header: 'Client', cell: (member) => member.clientName ?? 'No client' },
  { header: 'Used', align: 'right', cell: (member) => formatGb(member.usedGb) },
  { header: 'Share', align: 'right', cell: (member) => `${member.sharePercent.toFixed(1)}%` },
];

function Figures({ pool, onSwitch }: { pool: Pool; onSwitch(): void }) {
  const { usedGb, totalGb, forecastGb, endsAt, hasAutomaticTopUp, automaticBlocks } = pool;
  return (
    <StatGrid>
      <Stat label="Used" note={`Of ${formatGb(totalGb)}`}>
        {formatGb(usedGb)}
      </Stat>
      <Stat label="Forecast" note={endsAt && `By ${formatUtcDate(endsAt)}, at the pace so far`}>
        {forecastGb === null ? '—' : formatGb(forecastGb)}
      </Stat>
      <Stat
        label="Automatic Top-Up"
        note={`${counted(automaticBlocks, 'block')} bought so far`}
        action={<Button onClick={onSwitch}>{hasAutomaticTopUp ? 'Turn Off' : 'Turn On'}</Button>}
      >
        {hasAutomaticTopUp ? 'On' : 'Off'}
      </Stat>
    </StatGrid>
  );
}

export function PoolPage({ poolId }: { poolId: string }) {
  const [{ pageSize, ...filter }, update] = useAddressState(addressSchema);
  const query = useRead(getPool, { poolId, ...filter, limit: pageSize }, { keepPrevious: true });
  const refresh = useRefreshPools();
  // The pool is kept as it was shown, so that a refetch cannot turn the question round.
  const [switching, setSwitching] = useState<Pool | null>(null);
  const [isJoining, setIsJoining] = useState(false);
  const pool = query.data?.pool;
  return (
    <Page
      title={pool?.name ?? 'Data Pool'}
      beside={pool && <PoolOutlook pool={pool} />}
      description={pool && `Read from Starlink ${formatAgo(pool.readAt)}`}
      back={{ to: paths.pools, label: 'Back to Data Pools' }}
      actions={
        <>
          <RefreshPools refresh={refresh} />
          <Button variant="primary" icon={Plus} disabled={!pool} onClick={() => setIsJoining(true)}>
            Add Line
          </Button>
        </>
      }
    >
      {pool && <Figures pool={pool} onSwitch={() => setSwitching(pool)} />}
      <Card
        title="Members"
        actions={<SearchBox value={filter.search} onChange={(search) => update({ search })} />}
      >
        <PagedTable
          query={query}
          errorTitle="Failed to load the pool"
          label="Members"
          columns={COLUMNS}
          rowKey={(member) => member.serviceLineNumber}
          empty="No members found"
          noun="lines"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
      {switching && <TopUpDialog pool={switching} onClose={() => setSwitching(null)} />}
      {pool && isJoining && (
        <JoinDialog
          pool={pool}
          onJoined={() => refresh.mutate({})}
          onClose={() => setIsJoining(false)}
        />
      )}
    </Page>
  );
}
