import { ClientPicker } from '../../widgets/clients/client-picker';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { LinePreview } from './line-preview';
import { PlaceFields } from './place-fields';
import { ProductFields } from './product-fields';
import { ACTION_LABELS } from './request-kinds';
import type { Draft } from './use-draft';

/** Not a rule, as ids are opaque: it only saves looking up every letter that is typed. */
const WHOLE_LINE_NUMBER = /^\s*[a-z-]+(-\d+){3}\s*$/i;

const ACTION_HINTS: Record<string, string> = {
  release_kit: 'Cancels the line and frees its kits for another account. This cannot be undone.',
  resume_service:
    'Starts a cancelled line again on its last product. Starlink bills it from then on.',
};

/** An activation has enough fields for two columns, which keeps its buttons in view. */
export function dialogWidth({ has }: Draft): number {
  return has('serviceLineName') ? 880 : 560;
}

/** Whichever of a request's fields the draft has. */
export function RequestFields({ draft, accountNumber }: { draft: Draft; accountNumber?: string }) {
  const { has, bind, values } = draft;
  const product = has('productId') && <ProductFields draft={draft} accountNumber={accountNumber} />;
  if (has('serviceLineName')) {
    return (
      <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 md:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          <TextField label="Service Line Name" required {...bind('serviceLineName')} />
          {has('kitId') && (
            <TextField
              label="Kit ID"
              required
              hint="Kit serial, dish serial or terminal id"
              {...bind('kitId')}
            />
          )}
          {has('clientId') && (
            <ClientPicker
              value={values.clientId}
              blank="Unassigned"
              error={draft.errors.clientId}
              onChange={(clientId = '') => draft.set({ clientId })}
            />
          )}
          {product}
        </div>
        <div className="grid grid-cols-1 gap-4">
          <PlaceFields draft={draft} />
        </div>
      </div>
    );
  }
  return (
    <>
      {has('serviceLineNumber') && (
        <TextField label="Service Line Number" required {...bind('serviceLineNumber')} />
      )}
      {has('serviceLineNumber') && WHOLE_LINE_NUMBER.test(values.serviceLineNumber) && (
        <LinePreview serviceLineNumber={values.serviceLineNumber.trim()} />
      )}
      {has('action') && (
        <SelectField label="Action" required hint={ACTION_HINTS[values.action]} {...bind('action')}>
          <option value="">Choose an action</option>
          {Object.entries(ACTION_LABELS).map(([action, label]) => (
            <option key={action} value={action}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
      {has('reason') && <TextField label="Reason" hint="Optional" {...bind('reason')} />}
      {has('address') && <PlaceFields draft={draft} />}
      {product}
    </>
  );
}
