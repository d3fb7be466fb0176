import Big from 'big.js';
import { useState } from 'react';
import {
  MAX_BLOCK_COUNT,
  monthlyPrice,
  type Product,
  type RecurringBlocks,
} from '#shared/catalog/product';
import { setOverage, setRecurringData, topUpLine } from '#shared/line-actions/contracts';
import { formatMoney } from '#shared/money/money';
import { formatDateTime } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { Dialog } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { ActionDialog, billDate, type ActionProps } from './action-dialog';

function monthlyTotal(product: Product, blocks: RecurringBlocks): string {
  const totals = monthlyPrice(product, blocks).map(({ amount, currency }) =>
    formatMoney(amount, currency),
  );
  return totals.join(' + ');
}

export function perMonth(product: Product, blocks: RecurringBlocks): string {
  return `${monthlyTotal(product, blocks)} a month, before tax`;
}

export function NotOffered({
  title,
  plan,
  onClose,
}: { title: string } & Pick<ActionProps, 'plan' | 'onClose'>) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Notice>
        {plan.product
          ? `${plan.product.name} does not offer this.`
          : "The price of this line's package is not known. Refresh the products first."}
      </Notice>
    </Dialog>
  );
}

export function TopUpDialog({ line, plan, purchaseId, onClose }: ActionProps) {
  const [typed, setTyped] = useState('1');
  const command = useCommand(topUpLine, { success: 'Top-up bought' });
  const topUp = plan.product?.topUp;
  if (!topUp) return <NotOffered title="Top Up Data" plan={plan} onClose={onClose} />;
  const count = Number(typed);
  const isValid = Number.isInteger(count) && count >= 1 && count <= MAX_BLOCK_COUNT;
  const total = isValid && formatMoney(new Big(topUp.price).times(count).toFixed(), topUp.currency);

  return (
    <ActionDialog
      title="Top Up Data"
      confirmLabel="Buy Top-Up"
      price={
        total ? `${total} once, before tax, for ${count * topUp.dataAmount} ${topUp.dataUnit}` : '—'
      }
      effective={`Now, until ${billDate(plan.nextBillDate)}`}
      input={isValid ? { serviceLineNumber: line.serviceLineNumber, purchaseId, count } : null}
      {...{ line, command, onClose }}
    >
      {plan.unconfirmedTopUpAt && (
        <Notice tone="warn" title="An earlier top-up may have been charged">
          Starlink never confirmed the one sent on {formatDateTime(plan.unconfirmedTopUpAt)}. Check
          the count below before you buy another.
        </Notice>
      )}
      <TextField
        label={`Blocks of ${topUp.dataAmount} ${topUp.dataUnit}`}
        type="number"
        min={1}
        value={typed}
        hint={`Bought so far this cycle: ${plan.topUpsThisCycle}`}
        error={isValid ? undefined : `Enter a whole number from 1 to ${MAX_BLOCK_COUNT}`}
        onChange={(event) => setTyped(event.target.value)}
      />
    </ActionDialog>
  );
}

export function RecurringDataDialog({ line, plan, purchaseId, onClose }: ActionProps) {
  const [blocks, setBlocks] = useState(plan.nextBlocks);
  const [applyNow, setApplyNow] = useState(false);
  const command = useCommand(setRecurringData, { success: 'Recurring data changed' });
  const { product } = plan;
  if (!product?.dataBlocks.length)
    return <NotOffered title="Change Recurring Data" plan={plan} onClose={onClose} />;
  const nextCycle = billDate(plan.nextBillDate);

  return (
    <ActionDialog
      title="Change Recurring Data"
      confirmLabel="Change Data"
      price={`From ${monthlyTotal(product, plan.currentBlocks)} to ${perMonth(product, blocks)}`}
      effective={
        applyNow
          ? `Added blocks now, charged for this cycle too. Removed ones on ${nextCycle}`
          : `On ${nextCycle}`
      }
      input={{ serviceLineNumber: line.serviceLineNumber, purchaseId, blocks, applyNow }}
      {...{ line, command, onClose }}
    >
      <RecurringBlocksPicker product={product} value={blocks} onChange={setBlocks} />
      <Checkbox
        label="Apply to this cycle too"
        checked={applyNow}
        onChange={(event) => setApplyNow(event.target.checked)}
      />
    </ActionDialog>
  );
}

function overagePrice({ product, overagePricePerGb }: ActionProps['plan']): string {
  if (product?.topUp) {
    const { price, currency, dataAmount, dataUnit } = product.topUp;
    return `${formatMoney(price, currency)} for each ${dataAmount} ${dataUnit} past the allowance`;
  }
  if (!product || !overagePricePerGb)
    return "Starlink's overage rate, which it has not reported for this line";
  return `${formatMoney(overagePricePerGb, product.currency)} for each GB past the allowance`;
}

export function OverageDialog({ line, plan, onClose }: ActionProps) {
  const isOptedIn = !plan.isOptedIn;
  const command = useCommand(setOverage, {
    success: isOptedIn ? 'Opted in to overage' : 'Opted out of overage',
  });
  return (
    <ActionDialog
      title={isOptedIn ? 'Opt In to Overage' : 'Opt Out of Overage'}
      confirmLabel={isOptedIn ? 'Opt In' : 'Opt Out'}
      price={isOptedIn ? overagePrice(plan) : 'No charge'}
      effective="Now"
      input={{ serviceLineNumber: line.serviceLineNumber, isOptedIn }}
      {...{ line, command, onClose }}
    >
      <p>
        {isOptedIn
          ? 'The line is opted out. Once opted in, it keeps priority data past its allowance, with no upper limit on the charge.'
          : 'The line is opted in. Once opted out, Starlink slows it when its allowance is used up.'}
      </p>
    </ActionDialog>
  );
}
