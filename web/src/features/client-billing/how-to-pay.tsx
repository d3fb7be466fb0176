import type { ClientAccount } from '#shared/receivables/contracts';
import { Card } from '../../ui/card';
import { SupportContact } from '../../widgets/brand/support-contact';

export function HowToPay({ bankDetails, openInvoices }: ClientAccount) {
  const hasLinks = openInvoices.some((invoice) => invoice.paymentLink);
  return (
    <Card title="How to Pay">
      {hasLinks && <p>To pay online, use the Pay link beside an invoice.</p>}
      {bankDetails.map(({ currency, details }) => (
        <div key={currency}>
          <p className="text-muted">By bank transfer in {currency}, quoting the invoice number:</p>
          <p className="mt-1 whitespace-pre-line wrap-anywhere">{details}</p>
        </div>
      ))}
      {!hasLinks && bankDetails.length === 0 && <p>Ask your provider how to pay.</p>}
      <p className="text-muted">A payment shows here once your provider has recorded it.</p>
      <SupportContact label="Questions?" />
    </Card>
  );
}
