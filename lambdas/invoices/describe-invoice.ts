import { LINES_PER_PAGE, type InvoiceView } from '#shared/invoices/contracts';
import { findStanding, type Ledger } from '#shared/ledger/ledger';
import { statusOf } from '#shared/ledger/standing';
import { toAmount } from '#shared/money/money';
import { readLedger } from '../ledger/ledger-store';
import { organisationToday } from '../organisation/organisation-store';
import { readCredits } from './credit-note';
import { findInvoice, readInvoiceLines, type StoredInvoice } from './invoice-store';
import { reissuedIdOf } from './month-invoice';

function standingOf({ invoiceId, currency }: StoredInvoice, ledger: Ledger, today: string) {
  const standing = findStanding(ledger, invoiceId);
  if (standing) {
    const { paid, credited, writtenOff, balance } = standing;
    return { status: statusOf(standing, today), paid, credited, writtenOff, balance };
  }
  const zero = toAmount(0, currency);
  return {
    status: 'credited',
    paid: zero,
    credited: zero,
    writtenOff: zero,
    balance: zero,
  } as const;
}

export async function describeInvoice(
  invoice: StoredInvoice,
  { page: wanted, limit } = { page: 1, limit: LINES_PER_PAGE },
): Promise<InvoiceView> {
  const { invoiceId, lineCount } = invoice;
  const page = Math.max(1, Math.min(wanted, Math.ceil(lineCount / limit)));
  const [ledger, today, lines] = await Promise.all([
    readLedger(invoice.clientId),
    organisationToday(),
    readInvoiceLines(invoice, { offset: (page - 1) * limit, count: limit }),
  ]);
  const { notes, creditedIds } = await readCredits(ledger, invoiceId);
  const isFullyCredited = creditedIds.size === lineCount;
  return {
    ...invoice,
    ...standingOf(invoice, ledger, today),
    creditNotes: notes,
    isFullyCredited,
    reissuedAs: isFullyCredited ? await findInvoice(reissuedIdOf(invoiceId)) : null,
    lines: lines.map((line) => ({ ...line, isCredited: creditedIds.has(line.lineId) })),
    page,
  };
}
