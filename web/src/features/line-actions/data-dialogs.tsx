import { MAX_BLOCK_COUNT, monthlyPrice } from '#shared/catalog/product';
import { setOverage, setRecurringData, topUpLine } from '#shared/line-actions/contracts';
import type { Plan } from '#shared/line-commands/plan';
import { formatMoney } from '#shared/money/money';
import { formatDateTime } from '../../lib/format';
import { Dialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { PoolNotice } from '../../widgets/plans/pool-notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { CheckboxInput, NumberInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { formatPrice, useCommandPlan } from '../../widgets/plans/use-command-plan';
import { ActionDialog, billDate, type ActionProps } from './action-dialog';

export function perMonth(price: Plan['price'] | undefined): string {
  return `${formatPrice(price)} a month, before tax`;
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
    toInput: (values, purchaseId) => ({ ...values, purchaseId }),
    ignoresEnter: true,
    success: 'Top-up bought',
    onDone: onClose,
  });
  const { count } = form.values;
  const isValid = Number.isInteger(count) && count >= 1 && count <= MAX_BLOCK_COUNT;
  const command = isValid ? ({ type: 'top_up', count } as const) : null;
  const preview = useCommandPlan(form, line.serviceLineNumber, command);
  const topUp = plan.product?.topUp;
  if (!topUp) return <NotOffered title="Top Up Data" plan={plan} onClose={onClose} />;
  const isSameBlock = preview.plan?.productId === topUp.productId;
  const size = isSameBlock ? `${count * topUp.dataAmount} ${topUp.dataUnit}` : 'another package';

  return (
    <ActionDialog
      title="Top Up Data"
      submitLabel="Buy Top-Up"
      price={`${formatPrice(preview.plan?.price)} once, before tax, for ${size}`}
      effective={`Now, until ${billDate(plan.nextBillDate)}`}
      {...{ line, form, preview, onClose }}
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
    toInput: (values, purchaseId) => ({ ...values, purchaseId }),
    ignoresEnter: true,
    success: 'Recurring data changed',
    onDone: onClose,
  });
  const { blocks, applyNow = false } = form.values;
  const command = { type: 'set_recurring_data', blocks, applyNow } as const;
  const preview = useCommandPlan(form, line.serviceLineNumber, command);
  const { product } = plan;
  if (!product?.dataBlocks.length)
    return <NotOffered title="Change Recurring Data" plan={plan} onClose={onClose} />;
  const current = formatPrice(monthlyPrice(product, plan.currentBlocks));

  return (
    <ActionDialog
      title="Change Recurring Data"
      submitLabel="Change Data"
      price={
        preview.plan?.isUnchanged
          ? 'No change'
          : `From ${current} to ${perMonth(preview.plan?.price)}`
      }
      effective={
        applyNow
          ? `Added blocks now, charged for this cycle too. Removed ones on ${billDate(plan.nextBillDate)}`
          : `On ${billDate(preview.plan?.effectiveAt ?? null)}`
      }
      {...{ line, form, preview, onClose }}
    >
      <PoolNotice dataPoolId={plan.dataPoolId} product={product} blocks={blocks} />
      <RecurringBlocksPicker
        product={product}
        value={blocks}
        price={formatPrice(preview.plan?.price)}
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
      effective={isOptedIn ? 'Now' : 'Within 30 minutes. Starlink charges for overage until then'}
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
