import { useState } from 'react';
import { listAppliedAdvice, type ListedApplied } from '#shared/adviser/contracts';
import { formatMoney } from '#shared/money/money';
import { counted, formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';

const PAGE_SIZE = 25;

const COLUMNS: Column<ListedApplied>[] = [
  { header: 'Service Line', cell: (row) => <LineLink line={row} /> },
  { header: 'Changed To', cell: (row) => row.advised.label },
  { header: 'From', cell: (row) => formatUtcDate(row.effectiveAt) },
  {
    header: 'Expected a Month',
    align: 'right',
    cell: (row) => formatMoney(row.saving, row.currency),
  },
  {
    header: 'Really Saved',
    align: 'right',
    cell: ({ realSaving, currency, cyclesMeasured }) =>
      cyclesMeasured > 0
        ? `${formatMoney(realSaving, currency)} in ${counted(cyclesMeasured, 'cycle')}`
        : 'No whole cycle on it yet',
  },
];

export function AppliedCard() {
  const [page, setPage] = useState(1);
  const query = useRead(listAppliedAdvice, { page, limit: PAGE_SIZE }, { keepPrevious: true });
  const saved = query.data?.realSavings
    .map(({ amount, currency }) => formatMoney(amount, currency))
    .join(', ');
  return (
    <Card title="Applied" description={saved && `Really saved so far: ${saved}`}>
      <PagedTable
        query={query}
        errorTitle="Failed to load the applied advice"
        label="Applied advice"
        columns={COLUMNS}
        rowKey={(row) => row.serviceLineNumber + row.effectiveAt}
        empty="No advice has been applied"
        noun="changes"
        pageSize={PAGE_SIZE}
        onPaging={(paging) => setPage(paging.page)}
      />
    </Card>
  );
}
