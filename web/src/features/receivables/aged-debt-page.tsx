import * as z from 'zod';
import { AGED_AMOUNTS, type AgedAmount } from '#shared/ledger/ageing';
import { agedSortSchema, listAgedDebt, type AgedClient } from '#shared/receivables/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { Stat, StatGrid } from '../../ui/stat';
import { Amount } from '../../widgets/payments/amount';
import { currencyAddress, CurrencyChoice, dateAddress, DateFilter } from './filters';

const LABELS: Record<AgedAmount, string> = {
  notDue: 'Not yet due',
  upTo30: '1–30 days',
  upTo60: '31–60 days',
  upTo90: '61–90 days',
  over90: 'Over 90 days',
  credit: 'Credit',
  owed: 'Owed',
};

const CSV: CsvColumns<AgedClient> = {
  Client: (row) => row.clientName,
  ...Object.fromEntries(
    AGED_AMOUNTS.map((name) => [LABELS[name], (row: AgedClient) => row.amounts[name]]),
  ),
};

const addressSchema = z.object({
  ...listAddress(50),
  asOf: dateAddress,
  currency: currencyAddress,
  sort: agedSortSchema.catch('owed'),
  order: z.enum(['asc', 'desc']).catch('desc'),
});

function columnsIn(currency: string): Column<AgedClient, z.infer<typeof agedSortSchema>>[] {
  return [
    {
      header: 'Client',
      sort: 'clientName',
      cell: (row) => <RowLink to={paths.clientAccount(row.clientId)} name={row.clientName} />,
    },
    ...AGED_AMOUNTS.map((name) => ({
      header: LABELS[name],
      sort: name,
      align: 'right' as const,
      cell: (row: AgedClient) => <Amount amount={row.amounts[name]} currency={currency} />,
    })),
  ];
}

export function AgedDebtPage() {
  const [{ page, pageSize, ...filter }, update] = useAddressState(addressSchema);
  const query = useRead(listAgedDebt, { ...filter, page, limit: pageSize }, { keepPrevious: true });
  const { data } = query;
  const actions = data && (
    <>
      <CurrencyChoice {...data} onChange={(currency) => update({ currency })} />
      <ExportButton
        name={`aged-debt-${data.currency}-as-of-${data.asOf}`}
        columns={CSV}
        fetchPage={(paging) => callApi(listAgedDebt, { ...filter, ...paging })}
      />
    </>
  );
  return (
    <Page
      title="Aged Debt"
      description="By days past the due date, at the end of the day."
      actions={actions}
    >
      <div className="flex flex-wrap items-end gap-3">
        <DateFilter
          label="As of"
          value={filter.asOf ?? data?.asOf}
          onChange={(asOf) => update({ asOf })}
        />
        <SearchBox
          value={filter.search}
          onChange={(search) => update({ search })}
          placeholder="Search clients..."
        />
      </div>
      <PagedTable
        query={query}
        errorTitle="Failed to load aged debt"
        label="Aged debt"
        noun="clients"
        columns={columnsIn(data?.currency ?? '')}
        rowKey={(row) => row.clientId}
        empty={filter.search ? 'No clients match' : 'Nothing was owed on this day'}
        sorting={{ sort: filter.sort, order: filter.order, onChange: update }}
        pageSize={pageSize}
        onPaging={update}
        summary={({ totals, currency }) => (
          <StatGrid>
            {AGED_AMOUNTS.map((name) => (
              <Stat key={name} label={LABELS[name]}>
                <Amount amount={totals[name]} currency={currency} />
              </Stat>
            ))}
          </StatGrid>
        )}
      />
    </Page>
  );
}
