import { PackagePlus } from 'lucide-react';
import * as z from 'zod';
import { listAccounts } from '#shared/accounts/contracts';
import { addKits } from '#shared/terminals/contracts';
import { MAX_KITS_PER_BATCH, splitDevices } from '#shared/terminals/devices';
import { accountLabel } from '../../lib/account-label';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Form, SubmitButton } from '../../widgets/form/form';
import { SelectInput, TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { AdditionHistory } from './addition-history';
import { BatchResults } from './batch-results';

const addressSchema = z.object({ batch: z.string().catch('') });

function KitsForm({ onStarted }: { onStarted(batchId: string): void }) {
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const form = useForm(addKits, {
    initial: { kits: '' },
    onDone: ({ batchId }) => {
      form.set('kits', '');
      onStarted(batchId);
    },
  });
  const actions = (
    <div className="flex items-center gap-3">
      <SubmitButton form={form} icon={PackagePlus}>
        Add Devices
      </SubmitButton>
      <p className="text-muted">{`${splitDevices(form.values.kits).length} of ${MAX_KITS_PER_BATCH} devices`}</p>
    </div>
  );

  return (
    <Form
      form={form}
      errorTitle="The batch was not started"
      actions={actions}
      className="grid max-w-2xl grid-cols-1 gap-4"
    >
      {accounts.length > 1 && (
        <SelectInput
          form={form}
          name="accountNumber"
          label="Starlink account"
          blank="Choose an account"
          options={accounts.map((account) => ({
            value: account.accountNumber,
            label: accountLabel(account),
          }))}
        />
      )}
      <TextAreaInput
        form={form}
        name="kits"
        label="Terminal IDs or kit serial numbers"
        hint="Separate them with commas, spaces or new lines, or paste a column from a spreadsheet."
        rows={4}
        spellCheck={false}
        className="font-mono"
      />
    </Form>
  );
}

export function AddKitsPage() {
  const [{ batch }, update] = useAddressState(addressSchema);
  return (
    <Page
      title="Add/Adopt Starlink"
      description="Add kits to your Starlink account. This starts no service and no billing."
      back={{ to: paths.databaseOperations, label: 'Back to Database Operations' }}
    >
      <Card>
        <KitsForm onStarted={(batchId) => update({ batch: batchId })} />
      </Card>
      {batch && <BatchResults key={batch} batchId={batch} />}
      <AdditionHistory />
    </Page>
  );
}
