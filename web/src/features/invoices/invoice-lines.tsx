import { useState } from 'react';
import type { InvoiceView } from '#shared/invoices/contracts';
import { formatMoney } from '#shared/money/money';
import { counted, formatUtcDate } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DataTable, type Column } from '../../ui/data-table';
import { Pagination } from '../../ui/pagination';
import { CreditDialog } from './credit-dialog';
import { TotalsList } from './totals-list';

type Line = InvoiceView['lines'][number];

export const LINES_SHOWN = 100;

function Description({ line }: { line: Line }) {
  const { period, site, note } = line;
  const days =
    period && [...new Set([period.firstDay, period.lastDay])].map(formatUtcDate).join(' – ');
  const details = [site?.name, site?.serviceLineNumber, days, note].filter(Boolean);
  return (
    <div className="min-w-40 py-0.5 wrap-anywhere">
      {line.description} {line.isCredited && <Badge>Credited</Badge>}
      <p className="text-xs font-normal text-muted">{details.join(' · ')}</p>
    </div>
  );
}

/** A price per unit may be finer than the currency's smallest coin. */
function formatPrice(price: string, currency: string): string {
  return Number(price).toLocaleString('en-US', {
    style: 'currency',
    currency,
    maximumFractionDigits: 8,
  });
}

function columnsFor(currency: string): Column<Line>[] {
  return [
    { header: 'Description', cell: (line) => <Description line={line} /> },
    { header: 'Quantity', align: 'right', cell: (line) => line.quantity },
    {
      header: 'Price',
      align: 'right',
      cell: ({ unitPrice, original }) =>
        unitPrice && formatPrice(unitPrice, original?.currency ?? currency),
    },
    { header: 'Tax', align: 'right', cell: (line) => `${line.taxRate}%` },
    {
      header: 'Amount',
      align: 'right',
      cell: ({ amount, original }) => (
        <div>
          {formatMoney(amount, currency)}
          {original && (
            <p className="text-xs text-muted">
              from {formatMoney(original.amount, original.currency)}
            </p>
          )}
        </div>
      ),
    },
  ];
}

export function InvoiceLines({
  invoice,
  onPage,
}: {
  invoice: InvoiceView;
  onPage(page: number): void;
}) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [isCrediting, setCrediting] = useState(false);
  const canCredit =
    invoice.kind === 'invoice' && !invoice.isFullyCredited && Number(invoice.total) >= 0;
  const credited = new Set(
    invoice.lines.filter((line) => line.isCredited).map((line) => line.lineId),
  );
  const selection = {
    keys: ticked,
    onChange: (keys: Set<string>) =>
      setTicked(new Set([...keys].filter((key) => !credited.has(key)))),
    labelOf: (line: Line) => `line ${line.lineId}`,
  };
  const creditButton = (
    <Button onClick={() => setCrediting(true)}>
      {ticked.size > 0 ? `Credit ${counted(ticked.size, 'Line')}` : 'Credit in Full'}
    </Button>
  );
  return (
    <Card title="Lines" actions={canCredit && creditButton}>
      <DataTable
        label="Lines"
        columns={columnsFor(invoice.currency)}
        rows={invoice.lines}
        rowKey={(line) => line.lineId}
        empty="No lines"
        selection={canCredit ? selection : undefined}
      />
      {invoice.lineCount > LINES_SHOWN && (
        <Pagination
          page={invoice.page}
          total={invoice.lineCount}
          noun="lines"
          pageSize={LINES_SHOWN}
          onPage={onPage}
        />
      )}
      <TotalsList totals={invoice} currency={invoice.currency} />
      {isCrediting && (
        <CreditDialog
          invoice={invoice}
          lineIds={[...ticked]}
          onClose={() => setCrediting(false)}
          onDone={() => {
            setCrediting(false);
            setTicked(new Set());
          }}
        />
      )}
    </Card>
  );
}
