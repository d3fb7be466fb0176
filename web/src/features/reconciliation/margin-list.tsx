import { listMargins, type ClientMargin } from '#shared/reconciliation/contracts';
import { COST_BASIS } from '#shared/statements/statement';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import type { Column } from '../../ui/data-table';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { useReconciliationAddress } from './address';
import { formatTotals } from './wording';

const COLUMNS: Column<ClientMargin>[] = [
  {
    header: 'Client',
    cell: (row) => <RowLink to={paths.client(row.clientId)} name={row.clientName} />,
  },
  { header: 'Cost Used', cell: (row) => <Badge>{COST_BASIS[row.costBasis]}</Badge> },
  { header: 'Sold', align: 'right', cell: (row) => formatTotals(row.sell) },
  { header: 'Cost', align: 'right', cell: (row) => formatTotals(row.cost) },
  {
    header: 'Margin',
    align: 'right',
    cell: (row) => formatTotals(row.margin ?? [], 'A price or rate is missing'),
  },
];

export function MarginList({ month }: { month: string }) {
  const [{ search, page, pageSize }, update] = useReconciliationAddress();
  const input = { month, search, page, limit: pageSize };
  const query = useRead(listMargins, input, { keepPrevious: true });
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-muted">Plans and data in cycles that end this month, thinnest first.</p>
        <SearchBox
          value={search}
          onChange={(text) => update({ search: text })}
          placeholder="Search clients..."
        />
      </div>
      <PagedTable
        query={query}
        errorTitle="Failed to load the margins"
        label="Margin by client"
        columns={COLUMNS}
        rowKey={(row) => row.clientId}
        empty="No client found with a cycle that ends this month"
        noun="clients"
        pageSize={pageSize}
        onPaging={update}
      />
    </>
  );
}
