import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { listAccounts } from '#shared/accounts/contracts';
import { MAX_SITES } from '#shared/rollouts/contracts';
import { accountLabel } from '../../lib/account-label';
import { downloadCsv } from '../../lib/csv';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { checkFile, type CheckedFile, type Choice } from './check-file';
import { DryRun } from './dry-run';

const REQUIRED = ['Site Name', 'Address', 'Kit ID', 'Product'];
const OPTIONAL = ['Latitude', 'Longitude', 'Data GB', 'Client'];

function downloadTemplate() {
  const columns = [...REQUIRED, ...OPTIONAL].map((name) => [name, () => ''] as const);
  return downloadCsv('rollout', Object.fromEntries(columns), []);
}

export function NewRollout() {
  const accounts = useRead(listAccounts, {}).data?.items ?? [];
  const [choice, setChoice] = useState<Choice>({});
  const [checked, setChecked] = useState<CheckedFile>();
  const check = useMutation({
    networkMode: 'always',
    mutationFn: ({ file, ...rest }: Choice & { file: File }) => checkFile(file, rest),
  });
  const choose = (change: Choice) => {
    const next = { accountNumber: accounts[0]?.accountNumber, ...choice, ...change };
    setChoice(next);
    if (next.file) check.mutate({ ...next, file: next.file }, { onSuccess: setChecked });
  };

  return (
    <>
      <Card
        title="New Rollout"
        description="Choose a CSV or Excel file with a row for each site. Nothing is ordered until you have seen the dry run."
        actions={<Button onClick={() => void downloadTemplate()}>Download Template</Button>}
      >
        <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
          <TextField
            label="File"
            type="file"
            accept=".csv,.tsv,.txt,.xlsx,text/csv"
            className="py-1.5 file:mr-3 file:font-medium file:text-accent"
            hint={`Columns: ${REQUIRED.join(', ')}. Optional: ${OPTIONAL.join(', ')}. Up to ${MAX_SITES} sites.`}
            // So that choosing the same file again, after correcting it, counts as a change.
            onClick={(event) => (event.currentTarget.value = '')}
            onChange={(event) => choose({ file: event.target.files?.[0] })}
          />
          <ClientPicker
            value={choice.clientId}
            blank="Only as the file says"
            onChange={(clientId) => choose({ clientId })}
          />
          {accounts.length > 1 && (
            <SelectField
              label="Starlink Account"
              onChange={(event) => choose({ accountNumber: event.target.value })}
            >
              {accounts.map((account) => (
                <option key={account.accountNumber} value={account.accountNumber}>
                  {accountLabel(account)}
                </option>
              ))}
            </SelectField>
          )}
        </div>
      </Card>
      {check.isPending && <Loading text="Checking kits, packages and pins..." />}
      {check.error && (
        <Notice
          tone="bad"
          title="This file could not be checked"
          action={<Button onClick={() => choose({})}>Try Again</Button>}
        >
          {check.error.message}
        </Notice>
      )}
      {checked && !check.error && (
        // It stays through another check of the same file, or its go-live date would be lost.
        <div inert={check.isPending} className="inert:opacity-50">
          <DryRun key={checked.name} file={checked} />
        </div>
      )}
    </>
  );
}
