import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { createInvoice, newLineSchema } from '#shared/invoices/contracts';
import { lineAmount, totalsOf } from '#shared/invoices/totals';
import { getBillingProfile } from '#shared/organisation/contracts';
import type { BillingProfile } from '#shared/organisation/organisation';
import { listPriceItems } from '#shared/pricing/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Select } from '../../ui/controls';
import { Notice } from '../../ui/notice';
import { ProfileDialog } from '../../widgets/billing-profile/profile-dialog';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm, useShown, type FormState } from '../../widgets/form/use-form';
import { TotalsList } from './totals-list';

const BLANK_LINE = { description: '', quantity: '1', unitPrice: '', taxRate: '' };
type TypedLine = typeof BLANK_LINE;

interface Values {
  lines: TypedLine[];
  orderReference?: string;
}

const toLine = (line: TypedLine) => ({ ...line, taxRate: line.taxRate || undefined });

/** Null until every line can be read. */
function totalsFor(typed: TypedLine[], { currency, taxRate }: BillingProfile) {
  const { data } = newLineSchema.array().safeParse(typed.map(toLine));
  const lines = data?.map((line) => ({
    amount: lineAmount(line.quantity, line.unitPrice, currency),
    taxRate: line.taxRate ?? taxRate,
  }));
  return lines ? totalsOf(lines, currency) : null;
}

function Lines({ form, profile }: { form: FormState<Values>; profile: BillingProfile }) {
  const { lines } = form.values;
  const { data } = useRead(listPriceItems, {});
  const items = data?.items.filter((item) => item.currency === profile.currency) ?? [];
  const addItem = (itemId: string) => {
    const item = items.find((each) => each.itemId === itemId);
    if (!item) return;
    const begun = lines.filter((line) => line.description || line.unitPrice);
    form.set('lines', [...begun, { ...BLANK_LINE, description: item.name, unitPrice: item.price }]);
  };
  return (
    <>
      {lines.map((_, at) => (
        <div
          key={at}
          role="group"
          aria-label={`Line ${at + 1}`}
          className="grid grid-cols-2 items-start gap-2 sm:grid-cols-[1fr_5rem_8rem_5rem_auto]"
        >
          <TextInput form={form} name={`lines.${at}.description`} label="Description" />
          <AmountInput form={form} name={`lines.${at}.quantity`} label="Quantity" />
          <AmountInput
            form={form}
            name={`lines.${at}.unitPrice`}
            label={`Price (${profile.currency})`}
          />
          <AmountInput
            form={form}
            name={`lines.${at}.taxRate`}
            label="Tax (%)"
            placeholder={profile.taxRate}
          />
          <Button
            className="sm:mt-7"
            disabled={lines.length === 1}
            onClick={() => form.set('lines', lines.toSpliced(at, 1))}
          >
            Remove
          </Button>
        </div>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} onClick={() => form.set('lines', [...lines, { ...BLANK_LINE }])}>
          Add Line
        </Button>
        {items.length > 0 && (
          <Select
            label="Add from the price list"
            value=""
            options={[
              { value: '', label: 'Add from the price list...' },
              ...items.map(({ itemId, name }) => ({ value: itemId, label: name })),
            ]}
            onChange={addItem}
          />
        )}
      </div>
    </>
  );
}

export function NewInvoiceDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const [clientId = '', setClientId] = useState<string>();
  const [isAddingProfile, setAddingProfile] = useState(false);
  const client = useRead(getBillingProfile, { clientId }, { enabled: clientId !== '', staleMs: 0 });
  const profile = client.data?.profile;
  const form = useForm(createInvoice, {
    initial: { lines: [BLANK_LINE] },
    toInput: ({ lines, orderReference }: Values, requestId) => {
      const totals = profile && totalsFor(lines, profile);
      const shown = totals ? { amount: totals.total, currency: profile.currency } : undefined;
      return { requestId, clientId, orderReference, lines: lines.map(toLine), shown };
    },
    ignoresEnter: true,
    success: ({ number }) => `Issued ${number}`,
    onDone: ({ invoiceId }) => void navigate(paths.invoice(invoiceId)),
  });
  useShown(form, 'clientId');
  const totals = profile && totalsFor(form.values.lines, profile);
  return (
    <FormDialog
      form={form}
      title="New Invoice"
      description="For hardware, installation and other one-off sales. Once issued, only a credit note corrects it."
      submitLabel="Issue Invoice"
      disabled={!profile}
      width={760}
      onClose={onClose}
    >
      <ClientPicker
        value={clientId}
        blank="Choose a client"
        error={client.error?.message ?? form.problems.clientId}
        onChange={setClientId}
      />
      {profile === null && (
        <Notice
          tone="warn"
          action={<Button onClick={() => setAddingProfile(true)}>Add Profile</Button>}
        >
          This client has no billing profile.
        </Notice>
      )}
      {profile && (
        <>
          <Lines form={form} profile={profile} />
          <TextInput
            form={form}
            name="orderReference"
            label="Order Reference"
            placeholder={profile.orderReference}
            optional
          />
          {totals && <TotalsList totals={totals} currency={profile.currency} />}
        </>
      )}
      {isAddingProfile && (
        <ProfileDialog clientId={clientId} onClose={() => setAddingProfile(false)} />
      )}
    </FormDialog>
  );
}
