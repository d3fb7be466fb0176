import { PackagePlus } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import * as z from 'zod';
import { listAccounts } from '#shared/accounts/contracts';
import { addKits, kitsSchema } from '#shared/terminals/contracts';
import { MAX_KITS_PER_BATCH, splitDevices } from '#shared/terminals/devices';
import { accountLabel } from '../../lib/account-label';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField, TextAreaField } from '../../ui/controls';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { AdditionHistory } from './addition-history';
import { BatchResults } from './batch-results';

const addressSchema = z.object({ batch: z.string().catch('') });

function KitsForm({ onStarted }: { onStarted(batchId: string): void }) {
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const [kits, setKits] = useState('');
  const [accountNumber, setAccountNumber] = useState('');
  const [problem, setProblem] = useState<string>();
  const add = useCommand(addKits);

  const submit = (event: FormEvent) => {
    event.preventDefault();
    const { error } = kitsSchema.safeParse(kits);
    setProblem(error?.issues[0]?.message);
    if (error) return;
    const onSuccess = ({ batchId }: { batchId: string }) => {
      setKits('');
      onStarted(batchId);
    };
    add.mutate({ kits, accountNumber: accountNumber || undefined }, { onSuccess });
  };

  return (
    <form noValidate onSubmit={submit} className="grid max-w-2xl grid-cols-1 gap-4">
      {accounts.length > 1 && (
        <SelectField
          label="Starlink account"
          value={accountNumber}
          onChange={(event) => setAccountNumber(event.target.value)}
        >
          <option value="">Choose an account</option>
          {accounts.map((account) => (
            <option key={account.accountNumber} value={account.accountNumber}>
              {accountLabel(account)}
            </option>
          ))}
        </SelectField>
      )}
      <TextAreaField
        label="Terminal IDs or kit serial numbers"
        hint="Separate them with commas, spaces or new lines, or paste a column from a spreadsheet."
        rows={4}
        spellCheck={false}
        className="font-mono"
        error={problem}
        value={kits}
        onChange={(event) => {
          setKits(event.target.value);
          setProblem(undefined);
        }}
      />
      {add.error && (
        <Notice tone="bad" title="The batch was not started">
          {add.error.message}
        </Notice>
      )}
      <div className="flex items-center gap-3">
        <Button type="submit" variant="primary" icon={PackagePlus} busy={add.isPending}>
          Add Devices
        </Button>
        <p className="text-muted">{`${splitDevices(kits).length} of ${MAX_KITS_PER_BATCH} devices`}</p>
      </div>
    </form>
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
