import { useState } from 'react';
import * as z from 'zod';
import { sortBy } from '#shared/api/lists';
import {
  figuresSortSchema,
  listClientFigures,
  type BillingFigures,
  type ClientFigures,
  type Figures,
  type MonthFigures,
} from '#shared/receivables/contracts';
import { monthName } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { Amount } from '../../widgets/payments/amount';

const COST_LABELS = { invoiced: 'Invoiced', expected: 'Expected', mixed: 'Partly invoiced' };

function amountColumn<Name extends string>(header: string, name: Name, currency: string) {
  return {
    header,
    sort: name,
    align: 'right' as const,
    cell: (row: Record<Name, string | null>) => (
      <Amount amount={row[name]} currency={currency} isBad={name === 'overdue'} />
    ),
  };
}

const MARGIN_DETAILS: Column<Figures, never>[] = [
  {
    header: 'Margin %',
    align: 'right',
    cell: ({ marginPercent }) => (marginPercent === null ? '–' : `${marginPercent}%`),
  },
  {
    header: 'Cost used',
    cell: ({ costBasis }) => (
      <span className="text-muted">{costBasis ? COST_LABELS[costBasis] : '–'}</span>
    ),
  },
];

const CSV: CsvColumns<ClientFigures> = {
  Client: (row) => row.clientName,
  Billed: (row) => row.billed,
  Collected: (row) => row.collected,
  Overdue: (row) => row.overdue,
  Margin: (row) => row.margin,
  'Margin change': (row) => row.marginChange,
  'Cost used': (row) => row.costBasis && COST_LABELS[row.costBasis],
};

const addressSchema = z.object({
  ...listAddress(25),
  sort: figuresSortSchema.catch('billed'),
  order: z.enum(['asc', 'desc']).catch('desc'),
});

export function ClientTable({ month, currency }: BillingFigures) {
  const [{ search, sort, order, page, pageSize }, update] = useAddressState(addressSchema);
  const filter = { month, currency, search, sort, order };
  const clients = useRead(
    listClientFigures,
    { ...filter, page, limit: pageSize },
    { keepPrevious: true },
  );
  const columns: Column<ClientFigures, typeof sort>[] = [
    {
      header: 'Client',
      sort: 'clientName',
      cell: (row) => <RowLink to={paths.clientAccount(row.clientId)} name={row.clientName} />,
    },
    amountColumn('Billed', 'billed', currency),
    amountColumn('Collected', 'collected', currency),
    amountColumn('Overdue', 'overdue', currency),
    amountColumn('Margin', 'margin', currency),
    amountColumn('Margin change', 'marginChange', currency),
    ...MARGIN_DETAILS,
  ];
  return (
    <>
      <div className="flex items-center justify-between gap-2">
        <SearchBox
          value={search}
          onChange={(text) => update({ search: text })}
          placeholder="Search clients..."
        />
        <ExportButton
          name={`billing-${month}-${currency}`}
          columns={CSV}
          fetchPage={(paging) => callApi(listClientFigures, { ...filter, ...paging })}
        />
      </div>
      <PagedTable
        query={clients}
        errorTitle="Failed to load the clients' figures"
        label="Figures by client"
        noun="clients"
        columns={columns}
        rowKey={(row) => row.clientId}
        empty={
          search
            ? 'No clients match'
            : `Nothing billed, collected or overdue in ${monthName(month)}`
        }
        sorting={{ sort, order, onChange: update }}
        pageSize={pageSize}
        onPaging={update}
      />
    </>
  );
}

type MonthSort = 'month' | 'billed' | 'collected' | 'margin';

export function MonthTable({ months, currency }: BillingFigures) {
  const [sorting, setSorting] = useState<{ sort: MonthSort; order: 'asc' | 'desc' }>({
    sort: 'month',
    order: 'desc',
  });
  const { sort, order } = sorting;
  const columns: Column<MonthFigures, MonthSort>[] = [
    {
      header: 'Month',
      sort: 'month',
      cell: ({ month }) => (
        <RowLink to={`?month=${month}&currency=${currency}`} name={monthName(month)} />
      ),
    },
    amountColumn('Billed', 'billed', currency),
    amountColumn('Collected', 'collected', currency),
    amountColumn('Margin', 'margin', currency),
    ...MARGIN_DETAILS,
  ];
  const rows = sortBy(
    months,
    (row) => (sort === 'month' || row[sort] === null ? row[sort] : Number(row[sort])),
    order,
  );
  return (
    <DataTable
      label="Figures by month"
      columns={columns}
      rows={rows}
      rowKey={(row) => row.month}
      empty="No months"
      sorting={{ ...sorting, onChange: setSorting }}
    />
  );
}
