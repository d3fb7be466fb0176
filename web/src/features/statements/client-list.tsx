import * as z from 'zod';
import { listClientStatements, listStatementRows } from '#shared/statements/contracts';
import type { ClientStatement, StatementMonth } from '#shared/statements/statement';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { Amounts, costAndMarginOf } from './totals';
import { ROW_CSV, statementPath } from './wording';

const addressSchema = z.object(listAddress(25));

function Margin({ statement }: { statement: ClientStatement }) {
  const { margin, basis } = costAndMarginOf(statement);
  return (
    <>
      <Amounts amounts={margin} isMargin />
      <p className="text-xs text-muted">{basis}</p>
    </>
  );
}

function columnsFor(month: string): Column<ClientStatement>[] {
  const align = 'right';
  return [
    {
      header: 'Client',
      cell: ({ clientId, clientName }) => (
        <RowLink to={statementPath(month, clientId)} name={clientName} />
      ),
    },
    { header: 'Lines', align, cell: (row) => formatCount(row.lineCount) },
    { header: 'Days Held', align, cell: (row) => formatCount(row.daysHeld) },
    { header: 'Usage', align, cell: (row) => formatGb(row.usageGb) },
    { header: 'Top-Ups', align, cell: (row) => formatGb(row.topUpGb) },
    { header: 'Adjustments', align, cell: (row) => formatCount(row.adjustmentCount) },
    { header: 'Sell Price', align, cell: (row) => <Amounts amounts={row.sell} /> },
    {
      header: 'Starlink Cost',
      align,
      cell: (row) => <Amounts amounts={costAndMarginOf(row).cost} />,
    },
    { header: 'Margin', align, cell: (row) => <Margin statement={row} /> },
  ];
}

export function ClientList({ month: { month, runId, finalisedBy } }: { month: StatementMonth }) {
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const clients = useRead(
    listClientStatements,
    { month, runId, search, page, limit: pageSize },
    { keepPrevious: true },
  );
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <SearchBox
          value={search}
          placeholder="Search clients..."
          onChange={(text) => setAddress({ search: text })}
        />
        <ExportButton
          name={`statements-${month}${finalisedBy === null ? '-draft' : ''}`}
          columns={ROW_CSV}
          fetchPage={(paging) => callApi(listStatementRows, { month, runId, search, ...paging })}
        />
      </div>
      <PagedTable
        query={clients}
        errorTitle="Failed to load statements"
        label="Statements"
        columns={columnsFor(month)}
        rowKey={(row) => row.clientId}
        empty={
          search ? 'No clients match your search' : 'No client has anything to pay in this month'
        }
        noun="clients"
        pageSize={pageSize}
        onPaging={setAddress}
      />
    </>
  );
}
