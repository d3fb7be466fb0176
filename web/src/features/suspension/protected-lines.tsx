import { useState } from 'react';
import { listProtectedLines } from '#shared/suspension/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';

const PAGE_SIZE = 10;

export function ProtectedLines() {
  const [page, setPage] = useState(1);
  const query = useRead(listProtectedLines, { page, limit: PAGE_SIZE }, { keepPrevious: true });
  return (
    <Card
      title="Protected Lines"
      description="Never cut by a rule. An admin protects a line on its page."
    >
      <PagedTable
        query={query}
        errorTitle="Failed to load the protected lines"
        label="Protected lines"
        columns={[
          {
            header: 'Line',
            cell: (row) => <RowLink to={paths.line(row.serviceLineNumber)} name={row.name} />,
          },
          { header: 'Client', cell: (row) => row.clientName },
          { header: 'Reason', cell: (row) => row.reason },
        ]}
        rowKey={(row) => row.serviceLineNumber}
        empty="No line is protected."
        noun="lines"
        pageSize={PAGE_SIZE}
        onPaging={(next) => setPage(next.page ?? 1)}
      />
    </Card>
  );
}
