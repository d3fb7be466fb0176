import { useState } from 'react';
import { listRollouts, startRollout } from '#shared/rollouts/contracts';
import { formatDateTime, formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { NewRollout } from './new-rollout';

export function RolloutsPage() {
  const [page, setPage] = useState(1);
  const query = useRead(listRollouts, { page });
  return (
    <Page title="Rollouts" back={{ to: paths.configs, label: 'Back to Configurations' }}>
      {useCanCall(startRollout) && <NewRollout />}
      <Card title="Rollouts So Far">
        <PagedTable
          query={query}
          errorTitle="Failed to load rollouts"
          label="Rollouts"
          noun="rollouts"
          empty="No rollouts yet"
          pageSize={25}
          onPaging={(paging) => setPage(paging.page)}
          rowKey={(row) => row.rolloutId}
          columns={[
            {
              header: 'Name',
              cell: (row) => <RowLink to={`${paths.rollouts}/${row.rolloutId}`} name={row.name} />,
            },
            { header: 'Sites', align: 'right', cell: (row) => row.total },
            {
              header: 'Go-live',
              cell: (row) => (row.goLiveDate ? formatUtcDate(row.goLiveDate) : 'At once'),
            },
            { header: 'Started', cell: (row) => formatDateTime(row.createdAt) },
            { header: 'By', cell: (row) => row.createdBy },
          ]}
        />
      </Card>
    </Page>
  );
}
