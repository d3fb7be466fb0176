import { Printer } from 'lucide-react';
import { Link, useParams } from 'react-router-dom';
import * as z from 'zod';
import { monthName, monthSchema } from '#shared/statements/calendar';
import { getClientStatement } from '#shared/statements/contracts';
import type { NamedRow } from '#shared/statements/statement';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { buttonClass } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { CHARGE_COLUMNS, chargeKey } from './charge-columns';
import { Amounts, TotalStats } from './totals';
import { ROW_CSV, statementPath } from './wording';

const addressSchema = z.object(listAddress(50));

const COLUMNS: Column<NamedRow>[] = [
  ...CHARGE_COLUMNS,
  {
    header: 'Expected Cost',
    align: 'right',
    cell: ({ cost }) => <Amounts amounts={cost && [cost]} />,
  },
  {
    header: 'Expected Margin',
    align: 'right',
    cell: ({ margin, currency, rate }) => (
      <>
        <Amounts amounts={margin === null ? null : [{ amount: margin, currency }]} isMargin />
        {rate && <p className="text-xs text-muted">at {rate}</p>}
      </>
    ),
  },
];

export function ClientPage() {
  const { month = '', clientId = '' } = useParams();
  const [{ page, pageSize }, setAddress] = useAddressState(addressSchema);
  const read = useRead(
    getClientStatement,
    { month, clientId, page, limit: pageSize },
    { keepPrevious: true },
  );
  const { data } = read;
  return (
    <Page
      title={data?.statement.clientName ?? 'Statement'}
      description={monthSchema.safeParse(month).success && `Statement for ${monthName(month)}`}
      beside={
        data && (
          <Badge tone={data.isFinal ? 'good' : 'info'}>
            {data.isFinal ? 'Finalised' : 'Draft'}
          </Badge>
        )
      }
      back={{ to: `${paths.statements}?month=${month}`, label: 'Back to Statements' }}
      actions={
        data && (
          <>
            <ExportButton
              name={`statement-${month}-${data.statement.clientName}${data.isFinal ? '' : '-draft'}`}
              columns={ROW_CSV}
              fetchPage={(paging) =>
                callApi(getClientStatement, { month, clientId, runId: data.runId, ...paging })
              }
            />
            <Link to={`${statementPath(month, clientId)}/print`} className={buttonClass('primary')}>
              <Printer aria-hidden className="size-4" />
              Client Copy
            </Link>
          </>
        )
      }
    >
      <PagedTable
        query={read}
        errorTitle="Failed to load the statement"
        summary={(list) => <TotalStats totals={list.statement} />}
        label="Charges"
        columns={COLUMNS}
        rowKey={chargeKey}
        empty="No charges"
        noun="charges"
        pageSize={pageSize}
        onPaging={setAddress}
      />
    </Page>
  );
}
