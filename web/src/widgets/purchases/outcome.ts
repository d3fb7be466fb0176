import { useNavigate } from 'react-router-dom';
import { formatMoney, type Money } from '#shared/money/money';
import type { PurchaseOutcome } from '#shared/purchases/contracts';
import { paths } from '../../lib/paths';

export const formatSum = ({ amount, currency }: Money) => formatMoney(amount, currency);

/** A purchase can turn into a request at the last moment, so the reply decides what is said. */
export function usePurchaseOutcome(describe: (price: string) => string, onClose: () => void) {
  const navigate = useNavigate();
  return {
    ignoresEnter: true,
    success: (result: PurchaseOutcome) =>
      result.outcome === 'bought'
        ? describe(formatSum(result.total))
        : 'Sent for approval. Nothing has been bought yet',
    onDone(result: PurchaseOutcome) {
      onClose();
      if (result.outcome === 'requested') void navigate(paths.ask(result.askId));
    },
  };
}
