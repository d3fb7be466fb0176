import { useQuery } from '@tanstack/react-query';
import { ArrowLeft, Printer } from 'lucide-react';
import { Link, useParams } from 'react-router-dom';
import { monthName } from '#shared/statements/calendar';
import { getPrintableStatement } from '#shared/statements/contracts';
import { callApi } from '../../lib/api';
import { config } from '../../lib/config';
import { formatUtcDate } from '../../lib/format';
import { Button, buttonClass } from '../../ui/button';
import { DataTable } from '../../ui/data-table';
import { QueryState } from '../../ui/query-state';
import { CHARGE_COLUMNS, chargeKey } from './charge-columns';
import './print.css';
import { Amounts } from './totals';
import { statementPath } from './wording';

async function fetchWhole(month: string, clientId: string) {
  const whole = await callApi(getPrintableStatement, { month, clientId });
  for (let page = whole.nextPage; page !== null;) {
    const more = await callApi(getPrintableStatement, {
      month,
      clientId,
      runId: whole.runId,
      page,
    });
    whole.items.push(...more.items);
    page = more.nextPage;
  }
  return whole;
}

export function PrintPage() {
  const { month = '', clientId = '' } = useParams();
  const read = useQuery({
    queryKey: [getPrintableStatement.id, month, clientId],
    queryFn: () => fetchWhole(month, clientId),
    meta: { topics: getPrintableStatement.topics },
  });
  return (
    <div className="client-copy mx-auto flex max-w-5xl flex-col gap-6">
      <div className="flex justify-between gap-2 print:hidden">
        <Link to={statementPath(month, clientId)} className={`${buttonClass('ghost')} -ml-3`}>
          <ArrowLeft aria-hidden className="size-4" />
          Back to Statement
        </Link>
        <Button variant="primary" icon={Printer} disabled={!read.data} onClick={() => print()}>
          Print
        </Button>
      </div>
      <QueryState query={read} errorTitle="Failed to load the statement">
        {({ clientName, isFinal, calculatedAt, items, totals }) => (
          <>
            <title>{`${clientName} statement ${month}`}</title>
            <div className="flex flex-wrap items-end justify-between gap-4">
              <div className="min-w-0">
                <p className="text-muted">{config().brandName}</p>
                <h1 className="text-xl font-semibold tracking-tight">
                  {`${isFinal ? 'Statement' : 'Draft statement'} for ${monthName(month)}`}
                </h1>
                <p className="text-base wrap-anywhere">{clientName}</p>
              </div>
              <p className="text-muted">{`${isFinal ? 'Issued' : 'Calculated'} ${formatUtcDate(calculatedAt)}`}</p>
            </div>
            <DataTable
              label="Charges"
              columns={CHARGE_COLUMNS}
              rows={items}
              rowKey={chargeKey}
              empty="No charges"
            />
            <div
              role="group"
              aria-label="Total"
              className="flex break-inside-avoid justify-end gap-6 px-3 text-base font-semibold"
            >
              Total before tax
              <div className="text-right">
                <Amounts amounts={totals} />
              </div>
            </div>
            <p className="text-xs text-muted">
              Dates are in UTC. A monthly price is charged for the share of the cycle in which you
              had the line, which may run to the cycle's end if service ended early. An adjustment
              corrects an earlier statement.
            </p>
          </>
        )}
      </QueryState>
    </div>
  );
}
