import Big from 'big.js';
import { useParams } from 'react-router-dom';
import { formatMoney } from '#shared/money/money';
import { getStarlinkInvoice } from '#shared/reconciliation/contracts';
import { counted, formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { FindingList } from './finding-list';
import { InvoiceStatus } from './invoice-list';

export function InvoicePage() {
  const { invoiceId = '' } = useParams();
  const query = useRead(getStarlinkInvoice, { invoiceId, limit: 1 });
  const { data } = query;
  return (
    <Page
      title={`Starlink Invoice ${invoiceId}`}
      beside={data && <InvoiceStatus status={data.status} />}
      description={data && `${formatUtcDate(data.invoiceDate)} · ${data.accountNumber}`}
      back={{ to: paths.reconciliation, label: 'Back to Reconciliation' }}
    >
      <QueryState query={query} errorTitle="Failed to load the invoice">
        {({ subtotal, matched, total, unpaid, currency, dueDate, ...invoice }) => (
          <>
            <StatGrid>
              <Stat label="Before Tax" note={counted(invoice.lineCount, 'line')}>
                {formatMoney(subtotal, currency)}
              </Stat>
              <Stat label="Matched">{formatMoney(matched, currency)}</Stat>
              <Stat label="In Findings" note={counted(invoice.findingCount, 'finding')}>
                {formatMoney(new Big(subtotal).minus(matched).toFixed(), currency)}
              </Stat>
              <Stat
                label="Unpaid"
                note={`Of ${formatMoney(total, currency)} with tax${dueDate ? `, due ${formatUtcDate(dueDate)}` : ''}`}
              >
                {formatMoney(unpaid, currency)}
              </Stat>
            </StatGrid>
            <Card title="Findings">
              <FindingList month={invoice.invoiceDate.slice(0, 7)} invoiceId={invoiceId} />
            </Card>
          </>
        )}
      </QueryState>
    </Page>
  );
}
