import clsx from 'clsx';
import { formatMoney } from '#shared/money/money';

interface AmountProps {
  amount: string | null;
  currency: string;
  isBad?: boolean;
}

/** Money in a column of figures. Zero is muted, so that the eye finds the rest. */
export function Amount({ amount, currency, isBad }: AmountProps) {
  const tone = Number(amount) === 0 ? 'text-muted' : isBad && 'text-bad';
  return (
    <span className={clsx('whitespace-nowrap tabular-nums', tone)}>
      {amount === null ? '–' : formatMoney(amount, currency)}
    </span>
  );
}
