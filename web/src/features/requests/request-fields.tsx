import { ClientPicker } from '../../widgets/clients/client-picker';
import { CheckboxInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useField } from '../../widgets/form/use-form';
import { LinePreview } from './line-preview';
import { PlaceFields } from './place-fields';
import { ProductFields } from './product-fields';
import { ACTION_LABELS } from './request-kinds';
import { ResumePlan } from './resume-plan';
import type { Draft } from './draft';

/** Not a rule, as ids are opaque: it only saves looking up every letter that is typed. */
const WHOLE_LINE_NUMBER = /^\s*[a-z-]+(-\d+){3}\s*$/i;

const ACTION_HINTS: Record<string, string> = {
  release_kit: 'Cancels the line and frees its kits for another account. This cannot be undone.',
  resume_service:
    'Starts a cancelled line again on its last product. Starlink bills it from then on.',
};

/** An activation has enough fields for two columns, which keeps its buttons in view. */
export function dialogWidth(fields: string[]): number {
  return fields.includes('serviceLineName') ? 880 : 560;
}

const ACTIONS = Object.entries(ACTION_LABELS).map(([value, label]) => ({ value, label }));

function ClientField({ form }: Pick<Draft, 'form'>) {
  return <ClientPicker {...useField(form, 'clientId')} blank="Unassigned" />;
}

function OverageField({ form }: Pick<Draft, 'form'>) {
  return (
    <div className="grid gap-1.5">
      <CheckboxInput form={form} name="isOptedIn" label="Opt in to overage" />
      <p className="text-xs text-muted">
        {form.values.isOptedIn
          ? 'Starlink charges for data past the allowance, with no upper limit.'
          : 'The line slows once its allowance is used. Opting out takes Starlink up to 30 minutes.'}{' '}
        The first allowance is partial: it covers only the days until the next bill date.
      </p>
    </div>
  );
}

/** Whichever of a request's fields the draft has. */
export function RequestFields({ form, fields, accountNumber }: Draft & { accountNumber?: string }) {
  const { values } = form;
  const has = (name: string) => fields.includes(name);
  const namesLine = has('serviceLineNumber') && WHOLE_LINE_NUMBER.test(values.serviceLineNumber);
  const product = has('productId') && <ProductFields form={form} accountNumber={accountNumber} />;
  if (has('serviceLineName')) {
    return (
      <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 md:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          <TextInput form={form} name="serviceLineName" label="Service Line Name" required />
          {has('kitId') && (
            <TextInput
              form={form}
              name="kitId"
              label="Kit ID"
              required
              hint="Kit serial, dish serial or terminal id"
            />
          )}
          {has('clientId') && <ClientField form={form} />}
          {product}
        </div>
        <div className="grid grid-cols-1 gap-4">
          <PlaceFields form={form} />
          {has('isOptedIn') && <OverageField form={form} />}
        </div>
      </div>
    );
  }
  return (
    <>
      {has('serviceLineNumber') && (
        <TextInput form={form} name="serviceLineNumber" label="Service Line Number" required />
      )}
      {namesLine && <LinePreview serviceLineNumber={values.serviceLineNumber.trim()} />}
      {has('action') && (
        <SelectInput
          form={form}
          name="action"
          label="Action"
          required
          hint={values.action && ACTION_HINTS[values.action]}
          blank="Choose an action"
          options={ACTIONS}
        />
      )}
      {namesLine && values.action === 'resume_service' && <ResumePlan form={form} />}
      {has('reason') && (
        <TextInput form={form} name="reason" label="Reason" hint="Optional" optional />
      )}
      {has('address') && <PlaceFields form={form} />}
      {product}
    </>
  );
}
