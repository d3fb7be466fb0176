import type { Totals } from '#shared/invoices/invoice';
import { formatMoney } from '#shared/money/money';

export function TotalsList({ totals, currency }: { totals: Totals; currency: string }) {
  const money = (amount: string) => formatMoney(amount, currency);
  const rows = [
    { name: 'Net', amount: totals.net },
    ...totals.taxes.map(({ rate, base, tax }) => ({
      name: `Tax at ${rate}% on ${money(base)}`,
      amount: tax,
    })),
    { name: 'Total', amount: totals.total },
  ];
  return (
    <dl className="ml-auto grid w-full max-w-xs gap-1 tabular-nums">
      {rows.map(({ name, amount }) => (
        <div
          key={name}
          className="flex justify-between gap-4 last:border-t last:pt-1 last:font-semibold"
        >
          <dt>{name}</dt>
          <dd>{money(amount)}</dd>
        </div>
      ))}
    </dl>
  );
}
