import { useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router-dom';
import * as z from 'zod';
import { getInvoice, reissueInvoice, type InvoiceView } from '#shared/invoices/contracts';
import { KIND_LABELS } from '#shared/invoices/invoice';
import { formatMoney } from '#shared/money/money';
import { EXEMPTION_LABELS } from '#shared/organisation/organisation';
import { monthName } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { Facts, Stat, StatGrid } from '../../ui/stat';
import { InvoiceMail } from '../../widgets/documents/invoice-mail';
import { PdfButton } from '../../widgets/documents/pdf-button';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';
import { InvoicePaymentActions } from '../../widgets/payments/invoice-payment-actions';
import { InvoiceLines, LINES_SHOWN } from './invoice-lines';
import { StatusBadge } from '../../widgets/documents/status-badge';

interface Props {
  invoice: InvoiceView;
}

const addressSchema = z.object({ page: listAddress(LINES_SHOWN).page });

function DocumentLink({ invoiceId, number }: Pick<InvoiceView, 'invoiceId' | 'number'>) {
  return (
    <Link to={paths.invoice(invoiceId)} className="text-accent underline">
      {number}
    </Link>
  );
}

function Figures({ invoice }: Props) {
  const money = (amount: string) => formatMoney(amount, invoice.currency);
  const settled = {
    Paid: invoice.paid,
    Credited: invoice.credited,
    'Written Off': invoice.writtenOff,
  };
  return (
    <StatGrid>
      <Stat
        label="Owed"
        note={`Due ${formatUtcDate(invoice.dueDate)}`}
        tone={invoice.status === 'overdue' ? 'bad' : undefined}
      >
        {money(invoice.balance)}
      </Stat>
      <Stat label="Total">{money(invoice.total)}</Stat>
      {Object.entries(settled)
        .filter(([, amount]) => Number(amount) !== 0)
        .map(([label, amount]) => (
          <Stat key={label} label={label}>
            {money(amount)}
          </Stat>
        ))}
    </StatGrid>
  );
}

function Party({ title, party }: { title: string; party: InvoiceView['buyer'] }) {
  return (
    <Card title={title}>
      <div className="whitespace-pre-line wrap-anywhere">
        <p className="font-medium">{party.legalName}</p>
        <p>{party.address}</p>
        {party.taxNumber && <p className="text-muted">Tax number {party.taxNumber}</p>}
      </div>
    </Card>
  );
}

function Details({ invoice }: Props) {
  const { month, corrects, exemption, reissuedAs, currency, creditNotes, seller } = invoice;
  const rates = invoice.exchangeRates.map(({ from, rate }) => `1 ${from} = ${rate} ${currency}`);
  const notes = creditNotes.map((note) => (
    <p key={note.invoiceId}>
      <DocumentLink {...note} /> for {formatMoney(note.total, currency)}
    </p>
  ));
  const facts: [string, ReactNode][] = [
    ['Date', formatUtcDate(invoice.date)],
    ['Month', month && monthName(month)],
    ['Corrects', corrects && <DocumentLink key="corrects" {...corrects} />],
    ['Reason', corrects?.reason],
    ['Order reference', invoice.orderReference],
    ['Tax', exemption && `${EXEMPTION_LABELS[exemption.kind]}: ${exemption.reason}`],
    ['Exchange rate', rates.join(', ')],
    ['Pay to', !corrects && seller.bankDetails.replaceAll('\n', ', ')],
    ['Credit notes', notes.length > 0 && notes],
    ['Issued again as', reissuedAs && <DocumentLink key="reissued" {...reissuedAs} />],
  ];
  return (
    <Card title="Details">
      <Facts facts={facts.filter(([, value]) => value)} />
    </Card>
  );
}

function ReissueDialog({ invoice, onClose }: Props & { onClose(): void }) {
  const navigate = useNavigate();
  const form = useForm(reissueInvoice, {
    initial: { invoiceId: invoice.invoiceId },
    ignoresEnter: true,
    success: ({ number }) => `Issued ${number}`,
    onDone: ({ invoiceId }) => void navigate(paths.invoice(invoiceId)),
  });
  return (
    <FormDialog
      form={form}
      title="Invoice this month again?"
      description="The same charges go on a new invoice, with today's billing profile, settings and exchange rates."
      submitLabel="Issue Invoice"
      onClose={onClose}
    />
  );
}

function Invoice({ invoice, onPage }: Props & { onPage(page: number): void }) {
  const [isReissuing, setReissuing] = useState(false);
  const isInvoice = invoice.kind === 'invoice';
  const canReissue = invoice.month !== null && invoice.isFullyCredited && !invoice.reissuedAs;
  return (
    <Page
      title={`${KIND_LABELS[invoice.kind]} ${invoice.number}`}
      beside={isInvoice && <StatusBadge {...invoice} />}
      back={{ to: paths.invoices, label: 'Back to Invoices' }}
      actions={
        <>
          <PdfButton invoiceId={invoice.invoiceId} />
          <Link to={paths.clientAccount(invoice.clientId)} className={buttonClass()}>
            Client Account
          </Link>
          {isInvoice && (
            <InvoicePaymentActions
              clientId={invoice.clientId}
              invoice={invoice}
              isWrittenOff={Number(invoice.writtenOff) > 0}
            />
          )}
          {canReissue && <Button onClick={() => setReissuing(true)}>Issue Again</Button>}
        </>
      }
    >
      {isInvoice && <Figures invoice={invoice} />}
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
        <Party title="To" party={invoice.buyer} />
        <Party title="From" party={invoice.seller} />
        <Details invoice={invoice} />
      </div>
      <InvoiceMail invoiceId={invoice.invoiceId} />
      <InvoiceLines invoice={invoice} onPage={onPage} />
      {isReissuing && <ReissueDialog invoice={invoice} onClose={() => setReissuing(false)} />}
    </Page>
  );
}

function LoadedInvoice({ invoiceId }: { invoiceId: string }) {
  const [{ page }, setAddress] = useAddressState(addressSchema);
  const query = useRead(
    getInvoice,
    { invoiceId, page, limit: LINES_SHOWN },
    { keepPrevious: true },
  );
  return (
    <QueryState query={query} errorTitle="Failed to load the invoice">
      {(invoice) => <Invoice invoice={invoice} onPage={(next) => setAddress({ page: next })} />}
    </QueryState>
  );
}

/** Keyed, so that one invoice's figures and ticked lines never show under another's address. */
export function InvoicePage() {
  const { invoiceId = '' } = useParams();
  return <LoadedInvoice key={invoiceId} invoiceId={invoiceId} />;
}
