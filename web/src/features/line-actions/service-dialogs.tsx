import { monthlyPrice } from '#shared/catalog/product';
import { endService, renameLine, resumeService } from '#shared/line-actions/contracts';
import { getBillingRules } from '#shared/statements/terms-contracts';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { PoolNotice } from '../../widgets/plans/pool-notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { CheckboxInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { formatPrice, useCommandPlan } from '../../widgets/plans/use-command-plan';
import { ActionDialog, billDate, endingDate, type ActionProps } from './action-dialog';
import { NotOffered, perMonth } from './data-dialogs';

export function RenameDialog({ line, onClose }: ActionProps) {
  const form = useForm(renameLine, {
    initial: { serviceLineNumber: line.serviceLineNumber, nickname: line.nickname ?? '' },
    success: 'Service line renamed',
    onDone: onClose,
  });
  return (
    <ActionDialog
      title="Rename Service Line"
      submitLabel="Rename"
      price="No charge"
      effective="Now"
      {...{ line, form, onClose }}
    >
      <TextInput form={form} name="nickname" label="Service Line Name" maxLength={200} />
    </ActionDialog>
  );
}

const CLIENT_PAYS = { cycle_end: "To the cycle's end", last_day: 'To the last day of service' };

export function EndServiceDialog({ line, plan, onClose }: ActionProps) {
  const form = useForm(endService, {
    initial: { serviceLineNumber: line.serviceLineNumber, endNow: false, reason: '' },
    ignoresEnter: true,
    success: 'Service line cancelled',
    onDone: onClose,
  });
  const { endNow } = form.values;
  const usual = useRead(getBillingRules, {}).data?.earlyEnd;
  const preview = useCommandPlan(form, line.serviceLineNumber, { type: 'cancel', endNow });
  const saving = plan.product
    ? ` It then saves ${perMonth(monthlyPrice(plan.product, plan.currentBlocks))}.`
    : '';
  return (
    <ActionDialog
      title="Cancel Service"
      submitLabel="End Service"
      isDangerous
      price={`Expect to pay for this cycle in full.${saving}`}
      effective={
        endNow ? 'Now' : `At the cycle's end, on ${billDate(preview.plan?.effectiveAt ?? null)}`
      }
      {...{ line, form, preview, onClose }}
    >
      <TextInput
        form={form}
        name="reason"
        label="Reason"
        hint="Optional. Starlink sees it."
        maxLength={200}
      />
      <CheckboxInput form={form} name="endNow" label="End it now, not at the cycle's end" />
      {endNow && <Notice tone="warn">The site loses its connection at once.</Notice>}
      {endNow && (
        <SelectInput
          form={form}
          name="clientPays"
          label="The client pays"
          blank={usual ? `As usual: ${CLIENT_PAYS[usual].toLowerCase()}` : 'As usual'}
          options={Object.entries(CLIENT_PAYS).map(([value, label]) => ({ value, label }))}
        />
      )}
    </ActionDialog>
  );
}

/** A line resumes as it was last ordered, so a pending package and its blocks are what is offered. */
export function ResumeDialog({ line, plan, onClose }: ActionProps) {
  const { serviceLineNumber } = line;
  const isPending = plan.pendingProductId !== null;
  const product = isPending ? plan.pendingProduct : plan.product;
  const form = useForm(resumeService, {
    initial: { serviceLineNumber, blocks: isPending ? plan.pendingProductBlocks : plan.nextBlocks },
    toInput: (values, purchaseId) => ({ ...values, purchaseId }),
    ignoresEnter: true,
    success: 'Service resumed',
    onDone: onClose,
  });
  const { blocks = [] } = form.values;
  const preview = useCommandPlan(form, serviceLineNumber, { type: 'resume', blocks });
  if (!product) {
    return <NotOffered title="Resume Service" plan={{ ...plan, product }} onClose={onClose} />;
  }
  return (
    <ActionDialog
      title="Resume Service"
      submitLabel="Resume"
      price={`${product.name}: ${perMonth(preview.plan?.price)}`}
      effective={plan.active ? `Now: it will no longer end on ${endingDate(plan.endDate)}` : 'Now'}
      {...{ line, form, preview, onClose }}
    >
      {isPending && (
        <Notice>
          {plan.active
            ? `The change to ${product.name} stays pending for ${billDate(plan.nextBillDate)}.`
            : `It resumes on ${product.name}, the package that it was due to change to.`}
        </Notice>
      )}
      <PoolNotice dataPoolId={plan.dataPoolId} product={product} blocks={blocks} />
      {product.dataBlocks.length > 0 && (
        <RecurringBlocksPicker
          product={product}
          value={blocks}
          price={formatPrice(preview.plan?.price)}
          onChange={(picked) => form.set('blocks', picked)}
        />
      )}
      <p className="text-muted">
        It stays opted {plan.isOptedIn ? 'in to' : 'out of'} overage.
        {plan.active
          ? product.dataBlocks.length > 0 &&
            ` Other blocks than today's start on ${billDate(plan.nextBillDate)}.`
          : ' In a new cycle, Starlink prorates the price and the allowance.'}
      </p>
    </ActionDialog>
  );
}
