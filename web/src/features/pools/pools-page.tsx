import { useParams } from 'react-router-dom';
import * as z from 'zod';
import { listPools, type Pool } from '#shared/pools/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { ProgressBar } from '../../ui/progress-bar';
import { RowLink } from '../../ui/row-link';
import { PoolOutlook } from './pool-outlook';
import { PoolPage } from './pool-page';
import { RefreshPools, useRefreshPools } from './refresh-pools';

const addressSchema = z.object(listAddress(25));

const COLUMNS: Column<Pool>[] = [
  {
    header: 'Pool',
    cell: ({ poolId, name }) => (
      <RowLink to={`${paths.pools}/${encodeURIComponent(poolId)}`} name={name} />
    ),
  },
  {
    header: 'Used',
    cell: ({ name, usedGb, totalGb }) => (
      <div className="grid gap-1 py-1">
        {formatGb(usedGb)} of {formatGb(totalGb)}
        <ProgressBar label={`Use of ${name}`} done={usedGb} total={totalGb} />
      </div>
    ),
  },
  { header: 'Forecast', cell: (pool) => <PoolOutlook pool={pool} /> },
  { header: 'Automatic Top-Up', cell: (pool) => (pool.hasAutomaticTopUp ? 'On' : 'Off') },
  { header: 'Members', align: 'right', cell: (pool) => formatCount(pool.memberCount) },
];

function PoolList() {
  const [{ page, pageSize }, update] = useAddressState(addressSchema);
  const query = useRead(listPools, { page, limit: pageSize }, { keepPrevious: true });
  const refresh = useRefreshPools();
  return (
    <Page
      title="Data Pools"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={<RefreshPools refresh={refresh} />}
    >
      <Card>
        <PagedTable
          query={query}
          errorTitle="Failed to load the pools"
          label="Data pools"
          columns={COLUMNS}
          rowKey={(pool) => pool.poolId}
          empty="Starlink shows no pools on your accounts"
          noun="pools"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
    </Page>
  );
}

export function PoolsPage() {
  const { poolId } = useParams();
  return poolId ? <PoolPage poolId={poolId} /> : <PoolList />;
}
