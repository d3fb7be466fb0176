import { Plus } from 'lucide-react';
import type * as z from 'zod';
import { getOrganisation, saveOrganisation, type Settings } from '#shared/organisation/contracts';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { Form, SubmitButton } from '../../widgets/form/form';
import { NumberInput, SelectInput, TextAreaInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';
import { LogoInput } from './logo-input';

interface SectionProps {
  form: FormState<z.input<typeof saveOrganisation.input>>;
  settings: Settings;
}

function Identity({ form, settings }: SectionProps) {
  const zones = new Set(['UTC', settings.timeZone, ...Intl.supportedValuesOf('timeZone')]);
  return (
    <Card title="Organisation">
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-2">
        <TextInput form={form} name="legalName" label="Legal Name" />
        <TextInput form={form} name="taxNumber" label="Tax Number" />
        <TextAreaInput form={form} name="address" label="Address" rows={3} />
        <SelectInput
          form={form}
          name="timeZone"
          label="Time Zone"
          hint="Decides an invoice's date, and when it is overdue"
          options={[...zones].map((value) => ({ value, label: value }))}
        />
        <TextInput form={form} name="supportEmail" label="Support Email" type="email" />
        <TextInput form={form} name="supportPhone" label="Support Phone" type="tel" />
        <LogoInput {...useField(form, 'logo')} />
        <TextInput form={form} name="colour" label="Colour" type="color" className="max-w-20" />
      </div>
    </Card>
  );
}

function BankDetails({ form }: SectionProps) {
  const accounts = form.values.bankDetails ?? [];
  const add = () => form.set('bankDetails', [...accounts, { currency: '', details: '' }]);
  return (
    <Card
      title="Payment Methods"
      description="An invoice shows the bank details for its currency."
      actions={
        <Button icon={Plus} onClick={add}>
          Add Currency
        </Button>
      }
    >
      {accounts.map((_, at) => (
        <div key={at} className="grid grid-cols-1 items-start gap-4 sm:grid-cols-[7rem_1fr_auto]">
          <TextInput
            form={form}
            name={`bankDetails.${at}.currency`}
            label="Currency"
            placeholder="USD"
          />
          <TextAreaInput
            form={form}
            name={`bankDetails.${at}.details`}
            label="Bank Details"
            rows={3}
          />
          <Button
            className="sm:mt-7"
            onClick={() => form.set('bankDetails', accounts.toSpliced(at, 1))}
          >
            Remove
          </Button>
        </div>
      ))}
    </Card>
  );
}

function Numbers({ form, settings }: SectionProps) {
  return (
    <Card
      title="Numbers and Terms"
      description="Numbers run on without gaps, even if a prefix changes."
    >
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-2 lg:grid-cols-4">
        <TextInput form={form} name="invoicePrefix" label="Invoice Prefix" />
        <NumberInput
          form={form}
          name="firstInvoiceNumber"
          label="First Invoice Number"
          hint="Fixed once an invoice is issued"
          disabled={settings.hasIssuedInvoices}
        />
        <TextInput form={form} name="creditNotePrefix" label="Credit Note Prefix" />
        <NumberInput form={form} name="termsDays" label="Default Days to Pay" />
      </div>
    </Card>
  );
}

function SettingsForm({ settings }: { settings: Settings }) {
  const form: SectionProps['form'] = useForm(saveOrganisation, {
    initial: settings,
    success: 'Settings saved',
    onDone: ({ version }) => form.set('version', version),
  });
  const save = (
    <SubmitButton form={form} className="justify-self-end">
      Save Settings
    </SubmitButton>
  );
  return (
    <Form form={form} actions={save}>
      <Identity form={form} settings={settings} />
      <BankDetails form={form} settings={settings} />
      <Numbers form={form} settings={settings} />
    </Form>
  );
}

export function SettingsPage() {
  const query = useRead(getOrganisation, {}, { staleMs: 0 });
  // The form reads its values once, so it must not start from an earlier visit's.
  const data = query.isFetchedAfterMount ? query.data : undefined;
  return (
    <Page
      title="Billing Settings"
      description="What your invoices and the client portal say about you. Issued invoices do not change."
    >
      <QueryState query={{ ...query, data }} errorTitle="Failed to load the settings">
        {(settings) => <SettingsForm settings={settings} />}
      </QueryState>
    </Page>
  );
}
