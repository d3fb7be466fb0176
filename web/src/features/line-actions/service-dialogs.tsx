import { endService, renameLine, resumeService } from '#shared/line-actions/contracts';
import { Notice } from '../../ui/notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { CheckboxInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { ActionDialog, billDate, type ActionProps } from './action-dialog';
import { NotOffered, perMonth, shownMonthly } from './data-dialogs';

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

export function EndServiceDialog({ line, plan, onClose }: ActionProps) {
  const form = useForm(endService, {
    initial: { serviceLineNumber: line.serviceLineNumber, endNow: false, reason: '' },
    ignoresEnter: true,
    success: 'Service line cancelled',
    onDone: onClose,
  });
  const { endNow } = form.values;
  const saving = plan.product
    ? ` It then saves ${perMonth(plan.product, plan.currentBlocks)}.`
    : '';
  return (
    <ActionDialog
      title="Cancel Service"
      submitLabel="End Service"
      isDangerous
      price={`Expect to pay for this cycle in full.${saving}`}
      effective={endNow ? 'Now' : `At the cycle's end, on ${billDate(plan.nextBillDate)}`}
      {...{ line, form, onClose }}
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
    </ActionDialog>
  );
}

export function ResumeDialog({ line, plan, onClose }: ActionProps) {
  const form = useForm(resumeService, {
    initial: { serviceLineNumber: line.serviceLineNumber, blocks: plan.currentBlocks },
    toInput: (values, purchaseId) => ({
      ...values,
      purchaseId,
      shown: shownMonthly(plan.product, values.blocks),
    }),
    ignoresEnter: true,
    success: 'Service resumed',
    onDone: onClose,
  });
  const { blocks = [] } = form.values;
  const { product } = plan;
  if (!product) return <NotOffered title="Resume Service" plan={plan} onClose={onClose} />;
  return (
    <ActionDialog
      title="Resume Service"
      submitLabel="Resume"
      price={`${product.name}: ${perMonth(product, blocks)}`}
      effective={plan.active ? `Now: it will no longer end on ${billDate(plan.endDate)}` : 'Now'}
      {...{ line, form, onClose }}
    >
      {product.dataBlocks.length > 0 && (
        <RecurringBlocksPicker
          product={product}
          value={blocks}
          onChange={(picked) => form.set('blocks', picked)}
        />
      )}
    </ActionDialog>
  );
}
