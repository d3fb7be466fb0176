import type * as z from 'zod';
import { dataOf, MAX_TEXT, titleOf } from '#shared/asks/ask';
import { approveAsk } from '#shared/asks/contracts';
import { commandFor } from '#shared/asks/command';
import { listProducts } from '#shared/catalog/contracts';
import { getLine } from '#shared/fleet/contracts';
import type { Plan } from '#shared/line-commands/plan';
import { formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Notice } from '../../ui/notice';
import { Facts } from '../../ui/stat';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, TextAreaInput } from '../../widgets/form/inputs';
import { useForm, type FormState } from '../../widgets/form/use-form';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { formatPrice, useCommandPlan } from '../../widgets/plans/use-command-plan';
import { describePrice } from './ask-details';
import type { DecisionProps } from './closing-dialogs';

interface PackageProps {
  form: FormState<z.input<typeof approveAsk.input>>;
  serviceLineNumber: string;
}

function PackageFields({ form, serviceLineNumber }: PackageProps) {
  const line = useRead(getLine, { serviceLineNumber });
  const accountNumber = line.data?.accountNumber;
  const { data, error } = useRead(listProducts, { accountNumber }, { enabled: !!accountNumber });
  const products = data?.items.filter(({ offered }) => offered) ?? [];
  const product = products.find(({ productId }) => productId === form.values.productId);
  return (
    <>
      <SelectField
        label="Package"
        value={form.values.productId ?? ''}
        error={(line.error ?? error)?.message}
        onChange={({ target }) => {
          form.set('productId', target.value || undefined);
          form.set('recurringDataBlocks', []);
        }}
      >
        <option value="">Choose a package</option>
        {products.map(({ productId, name }) => (
          <option key={productId} value={productId}>
            {name}
          </option>
        ))}
      </SelectField>
      {product && (
        <RecurringBlocksPicker
          product={product}
          value={form.values.recurringDataBlocks ?? []}
          onChange={(blocks) => form.set('recurringDataBlocks', blocks)}
        />
      )}
      <CheckboxInput form={form} name="isNow" label="Apply an upgrade now" />
    </>
  );
}

function describeTiming({ isUnchanged, applies, effectiveAt }: Plan): string {
  if (isUnchanged) return 'The line is already as asked';
  if (applies === 'now') return 'Now';
  return effectiveAt ? formatUtcDate(effectiveAt) : 'On the next bill date';
}

/** For a top-up, a plan change or a cancellation: Starlink's price beside the client's. */
export function ApproveOrderDialog({ ask, onClose }: DecisionProps) {
  const { askId, kind, messages } = ask;
  const serviceLineNumber = ask.serviceLineNumber ?? '';
  const form = useForm(approveAsk, {
    initial: { askId, messagesSeen: messages.length, isNow: false, note: '' },
    ignoresEnter: true,
    success: 'Request approved',
    onDone: onClose,
  });
  const { plan, problem } = useCommandPlan(form, serviceLineNumber, commandFor(ask, form.values));
  const isEnding = kind === 'cancellation';
  const prices: [string, string][] = [
    ['Starlink charges', `${formatPrice(plan?.price)}${plan?.per === 'month' ? ' a month' : ''}`],
    ['The client pays', describePrice(ask) ?? 'By the price list. It was shown no price'],
  ];

  return (
    <FormDialog
      form={form}
      title="Approve Request"
      description={[titleOf(ask), dataOf(ask)].filter(Boolean).join(' · ')}
      submitLabel={isEnding ? 'Approve and End Service' : 'Approve and Order'}
      isDangerous={isEnding}
      disabled={!plan}
      onClose={onClose}
    >
      {kind === 'plan_change' && !ask.plan && <PackageFields {...{ form, serviceLineNumber }} />}
      {isEnding && (
        <CheckboxInput form={form} name="isNow" label="End it now, not at the cycle's end" />
      )}
      {isEnding && form.values.isNow && (
        <Notice tone="warn">The site loses its connection at once.</Notice>
      )}
      {problem && <Notice tone="warn">{problem}</Notice>}
      <div className="rounded-lg bg-raised p-3">
        <Facts
          facts={[...(isEnding ? [] : prices), ['Effective', plan ? describeTiming(plan) : '—']]}
        />
      </div>
      <TextAreaInput
        form={form}
        name="note"
        label="Note (optional)"
        hint={`${ask.askedBy} reads this.`}
        maxLength={MAX_TEXT}
      />
    </FormDialog>
  );
}
