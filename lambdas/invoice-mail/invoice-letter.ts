import { KIND_LABELS, type Invoice } from '#shared/invoices/invoice';
import { dateText, moneyText, monthText } from '#shared/pdf/wording';

/** What is left to pay as the e-mail leaves, which credit or a payment may have lowered. */
interface Owed {
  balance: string;
  paymentLink: string | null;
}

function howToPay(invoice: Invoice, { balance, paymentLink }: Owed): string[] {
  const { currency, dueDate, number, seller } = invoice;
  if (Number(balance) <= 0) return ['Nothing is left to pay on it.'];
  const due = `Please pay ${moneyText(balance, currency)} by ${dateText(dueDate)}, quoting ${number}.`;
  return [due, seller.bankDetails, paymentLink ? `Pay online: ${paymentLink}` : ''];
}

/** Plain text, so that nothing a user typed can become markup. */
export function invoiceLetter(invoice: Invoice, owed: Owed): { subject: string; text: string } {
  const { kind, number, seller, buyer, month, corrects, total, currency } = invoice;
  const name = `${KIND_LABELS[kind]} ${number}`;
  const period = month ? ` for ${monthText(month)}` : '';
  const paragraphs = [
    `Dear ${buyer.legalName},`,
    `${name}${period} is attached. Its total is ${moneyText(total, currency)}.`,
    ...(corrects
      ? [`It corrects invoice ${corrects.number}: ${corrects.reason}`]
      : howToPay(invoice, owed)),
    [seller.legalName, seller.supportEmail, seller.supportPhone].filter(Boolean).join('\n'),
  ];
  return {
    subject: `${name} from ${seller.legalName}`,
    text: paragraphs.filter(Boolean).join('\n\n'),
  };
}
