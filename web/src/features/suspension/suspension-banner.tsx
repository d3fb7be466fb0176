import { describeUnpaid } from '#shared/reminders/payment-advice';
import { listOwnSuspensions, type OwnSuspension } from '#shared/suspension/contracts';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';

function OwnNotice({ item }: { item: OwnSuspension }) {
  const { clientName, isSuspended, cutFrom, invoices, bankDetails, contact } = item;
  const state = isSuspended ? 'is suspended for non-payment' : `may be suspended from ${cutFrom}`;
  return (
    <Notice tone={isSuspended ? 'bad' : 'warn'} title={`Service for ${clientName} ${state}`}>
      <ul className="my-1">
        {invoices.map((invoice) => (
          <li key={invoice.number}>
            {describeUnpaid(invoice)}.{' '}
            {invoice.paymentLink && (
              <a
                href={invoice.paymentLink}
                target="_blank"
                rel="noreferrer"
                className="font-medium underline"
              >
                Pay {invoice.number} online
              </a>
            )}
          </li>
        ))}
      </ul>
      {bankDetails.map(({ currency, details }) => (
        <p key={currency} className="mb-1 whitespace-pre-line">
          To pay {currency} by bank transfer, quote the invoice number: {details}
        </p>
      ))}
      <p>
        {isSuspended && 'Service comes back once your payment is recorded. '}
        If you have already paid, contact {contact || 'your provider'}.
      </p>
    </Notice>
  );
}

/** Tells a client's users, on every page, why service is or will be cut and how to pay. */
export function SuspensionBanner() {
  const items = useRead(listOwnSuspensions, {}).data?.items ?? [];
  if (items.length === 0) return null;
  return (
    <div className="mb-4 grid gap-2">
      {items.map((item) => (
        <OwnNotice key={item.clientId} item={item} />
      ))}
    </div>
  );
}
