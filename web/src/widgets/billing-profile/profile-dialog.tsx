import {
  getBillingProfile,
  saveBillingProfile,
  type ProfiledClient,
} from '#shared/organisation/contracts';
import { EXEMPTION_LABELS, exemptionKindSchema } from '#shared/organisation/organisation';
import { useRead } from '../../lib/queries';
import { Dialog } from '../../ui/dialog';
import { QueryState } from '../../ui/query-state';
import { AmountInput } from '../form/amount-input';
import { FormDialog } from '../form/form';
import { NumberInput, SelectInput, TextAreaInput, TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';

const EXEMPTIONS = exemptionKindSchema.options.map((value) => ({
  value,
  label: EXEMPTION_LABELS[value],
}));

function valuesOf({ clientName, contactEmail, profile }: ProfiledClient) {
  return {
    legalName: profile?.legalName ?? clientName,
    address: profile?.address ?? '',
    taxNumber: profile?.taxNumber ?? '',
    currency: profile?.currency ?? '',
    taxRate: profile?.taxRate ?? '',
    exemption: { kind: profile?.exemption?.kind, reason: profile?.exemption?.reason ?? '' },
    termsDays: profile?.termsDays ?? undefined,
    billingEmails: profile?.billingEmails.join(', ') ?? contactEmail,
    orderReference: profile?.orderReference ?? '',
    version: profile?.version ?? 0,
  };
}

function ProfileForm({ client, onClose }: { client: ProfiledClient; onClose(): void }) {
  const form = useForm(saveBillingProfile, {
    initial: valuesOf(client),
    toInput: ({ exemption: { kind, reason }, ...values }: ReturnType<typeof valuesOf>) => ({
      ...values,
      clientId: client.clientId,
      taxRate: kind ? '0' : values.taxRate,
      exemption: kind ? { kind, reason } : null,
      termsDays: values.termsDays ?? null,
      billingEmails: values.billingEmails.split(/[\s,;]+/).filter(Boolean),
    }),
    success: 'Billing profile saved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Billing Profile of ${client.clientName}`}
      description="Invoices that are already issued do not change."
      submitLabel="Save Profile"
      width={600}
      onClose={onClose}
    >
      <TextInput form={form} name="legalName" label="Legal Name" />
      <TextAreaInput form={form} name="address" label="Address" rows={3} />
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <TextInput form={form} name="currency" label="Currency" hint="Such as USD" />
        <TextInput form={form} name="taxNumber" label="Tax Number" />
        <SelectInput
          form={form}
          name="exemption.kind"
          label="Tax"
          blank="Charged at a rate"
          options={EXEMPTIONS}
        />
        {form.values.exemption.kind ? (
          <TextInput
            form={form}
            name="exemption.reason"
            label="Reason"
            hint="Printed on each invoice"
          />
        ) : (
          <AmountInput form={form} name="taxRate" label="Tax Rate (%)" />
        )}
        <NumberInput
          form={form}
          name="termsDays"
          label="Days to Pay"
          hint="Leave empty for your default"
          optional
        />
        <TextInput form={form} name="orderReference" label="Order Reference" />
      </div>
      <TextInput
        form={form}
        name="billingEmails"
        label="Send Invoices To"
        hint="E-mail addresses, separated by commas"
      />
    </FormDialog>
  );
}

export function ProfileDialog({ clientId, onClose }: { clientId: string; onClose(): void }) {
  const query = useRead(getBillingProfile, { clientId }, { staleMs: 0 });
  if (query.data && query.isFetchedAfterMount) {
    return <ProfileForm client={query.data} onClose={onClose} />;
  }
  return (
    <Dialog title="Billing Profile" width={600} onClose={onClose}>
      <QueryState query={{ ...query, data: undefined }} errorTitle="Failed to load the profile">
        {() => null}
      </QueryState>
    </Dialog>
  );
}
