import Big from 'big.js';
import {
  MAX_BLOCK_COUNT,
  monthlyPrice,
  topUpPrice,
  type Product,
  type RecurringBlocks,
} from '#shared/catalog/product';
import { setOverage, setRecurringData, topUpLine } from '#shared/line-actions/contracts';
import type { Shown } from '#shared/line-commands/plan';
import { formatMoney } from '#shared/money/money';
import { formatDateTime } from '../../lib/format';
import { Dialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { CheckboxInput, NumberInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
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

/** Sent with the order, which is refused if the line's package or its price has changed since. */
export function shownMonthly(product: Product | null, blocks: RecurringBlocks = []): Shown {
  return product ? { productId: product.productId, price: monthlyPrice(product, blocks) } : {};
}

function shownTopUp(product: Product | null, count: number): Shown {
  if (!product?.topUp || !Number.isInteger(count) || count < 1) return {};
  return { productId: product.topUp.productId, price: topUpPrice(product.topUp, count) };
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

export function TopUpDialog({ line, plan, onClose }: ActionProps) {
  const form = useForm(topUpLine, {
    initial: { serviceLineNumber: line.serviceLineNumber, count: 1 },
    toInput: (values, purchaseId) => ({
      ...values,
      purchaseId,
      shown: shownTopUp(plan.product, values.count),
    }),
    ignoresEnter: true,
    success: 'Top-up bought',
    onDone: onClose,
  });
  const topUp = plan.product?.topUp;
  if (!topUp) return <NotOffered title="Top Up Data" plan={plan} onClose={onClose} />;
  const {
    isValid,
    values: { count },
  } = form;
  const total = isValid && formatMoney(new Big(topUp.price).times(count).toFixed(), topUp.currency);

  return (
    <ActionDialog
      title="Top Up Data"
      submitLabel="Buy Top-Up"
      price={
        total ? `${total} once, before tax, for ${count * topUp.dataAmount} ${topUp.dataUnit}` : '—'
      }
      effective={`Now, until ${billDate(plan.nextBillDate)}`}
      disabled={!isValid}
      {...{ line, form, onClose }}
    >
      {plan.unconfirmedTopUpAt && (
        <Notice tone="warn" title="An earlier top-up may have been charged">
          Starlink never confirmed the one sent on {formatDateTime(plan.unconfirmedTopUpAt)}. Check
          the count below before you buy another.
        </Notice>
      )}
      <NumberInput
        form={form}
        name="count"
        label={`Blocks of ${topUp.dataAmount} ${topUp.dataUnit}`}
        type="number"
        min={1}
        hint={`Bought so far this cycle: ${plan.topUpsThisCycle}`}
        error={isValid ? undefined : `Enter a whole number from 1 to ${MAX_BLOCK_COUNT}`}
      />
    </ActionDialog>
  );
}

export function RecurringDataDialog({ line, plan, onClose }: ActionProps) {
  const form = useForm(setRecurringData, {
    initial: {
      serviceLineNumber: line.serviceLineNumber,
      blocks: plan.nextBlocks,
      applyNow: false,
    },
    toInput: (values, purchaseId) => ({
      ...values,
      purchaseId,
      shown: shownMonthly(plan.product, values.blocks),
    }),
    ignoresEnter: true,
    success: 'Recurring data changed',
    onDone: onClose,
  });
  const { blocks, applyNow } = form.values;
  const { product } = plan;
  if (!product?.dataBlocks.length)
    return <NotOffered title="Change Recurring Data" plan={plan} onClose={onClose} />;
  const nextCycle = billDate(plan.nextBillDate);

  return (
    <ActionDialog
      title="Change Recurring Data"
      submitLabel="Change Data"
      price={`From ${monthlyTotal(product, plan.currentBlocks)} to ${perMonth(product, blocks)}`}
      effective={
        applyNow
          ? `Added blocks now, charged for this cycle too. Removed ones on ${nextCycle}`
          : `On ${nextCycle}`
      }
      {...{ line, form, onClose }}
    >
      <RecurringBlocksPicker
        product={product}
        value={blocks}
        onChange={(picked) => form.set('blocks', picked)}
      />
      <CheckboxInput form={form} name="applyNow" label="Apply to this cycle too" />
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
  const form = useForm(setOverage, {
    initial: { serviceLineNumber: line.serviceLineNumber, isOptedIn },
    ignoresEnter: true,
    onDone: onClose,
    success: isOptedIn ? 'Opted in to overage' : 'Opted out of overage',
  });
  return (
    <ActionDialog
      title={isOptedIn ? 'Opt In to Overage' : 'Opt Out of Overage'}
      submitLabel={isOptedIn ? 'Opt In' : 'Opt Out'}
      price={isOptedIn ? overagePrice(plan) : 'No charge'}
      effective="Now"
      {...{ line, form, onClose }}
    >
      <p>
        {isOptedIn
          ? 'The line is opted out. Once opted in, it keeps priority data past its allowance, with no upper limit on the charge.'
          : 'The line is opted in. Once opted out, Starlink slows it when its allowance is used up.'}
      </p>
    </ActionDialog>
  );
}
