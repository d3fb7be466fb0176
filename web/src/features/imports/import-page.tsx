import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { importClients } from '#shared/imports/contracts';
import { checkFileSize, readImportFile } from '#shared/imports/read-csv';
import type { DateOrder } from '#shared/imports/read-date';
import { downloadCsv } from '../../lib/csv';
import { paths } from '../../lib/paths';
import { refreshTopics } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { ProgressBar } from '../../ui/progress-bar';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { useBatchRun } from '../../widgets/batches/use-batch-run';
import { ImportResults } from './import-results';
import { checkImport, runImport } from './run-import';

const DATE_ORDERS: { value: DateOrder | null; label: string }[] = [
  { value: null, label: 'Year first (2026-03-31)' },
  { value: 'day-first', label: 'Day first (31/03/2026)' },
  { value: 'month-first', label: 'Month first (03/31/2026)' },
];

const HEADERS = ['Client Name', 'Email', 'Phone', 'Notes', 'Service Line Number', 'Effective Date'];

function downloadTemplate() {
  return downloadCsv(
    'client-import',
    Object.fromEntries(HEADERS.map((name) => [name, () => ''])),
    [],
  );
}

export function ImportPage() {
  const [order, setOrder] = useState<DateOrder | null>(null);
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const batch = useBatchRun();
  const run = useMutation({
    async mutationFn(job: { file: File; order: DateOrder | null; dryRun: boolean }) {
      checkFileSize(job.file.size);
      const file = readImportFile(new Uint8Array(await job.file.arrayBuffer()), job.order);
      const report = (done: number) => setProgress({ done, total: file.rows.length });
      report(0);
      const rows = job.dryRun
        ? await checkImport(file.rows, report)
        : await runImport(file.rows, report, batch.run);
      if (!job.dryRun) void refreshTopics(importClients.topics);
      return { ...job, rows, ignoredColumns: file.ignoredColumns };
    },
  });
  const check = (file: File | undefined, inOrder: DateOrder | null) => {
    setOrder(inOrder);
    if (file) run.mutate({ file, order: inOrder, dryRun: true });
  };
  const { data } = run;
  const hasChanges = data?.rows.some((row) => row.createsClient || row.assignsLine);

  return (
    <Page title="Import Clients" back={{ to: paths.clients, label: 'Back to Clients' }}>
      <Card
        title="Choose a CSV file"
        description="Each row names a client, and may give it a service line. Missing clients are created; existing ones keep their details."
        actions={<Button onClick={() => void downloadTemplate()}>Download Template</Button>}
      >
        <div className="grid grid-cols-1 gap-4 md:grid-cols-[2fr_1fr]">
          <TextField
            label="File"
            type="file"
            accept=".csv,.tsv,.txt,text/csv"
            className="py-1.5 file:mr-3 file:font-medium file:text-accent"
            hint={`Columns: ${HEADERS.join(', ')}. Only the first is required. Up to 10 MB and 50,000 rows.`}
            disabled={run.isPending}
            // So that choosing the same file again, after correcting it, counts as a change.
            onClick={(event) => (event.currentTarget.value = '')}
            onChange={(event) => check(event.target.files?.[0], order)}
          />
          <SelectField
            label="Date order"
            disabled={run.isPending}
            onChange={({ target }) =>
              check(run.variables?.file, DATE_ORDERS[target.selectedIndex]?.value ?? null)
            }
          >
            {DATE_ORDERS.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </SelectField>
        </div>
        {batch.running && <BatchProgress batch={batch.running} />}
        {run.isPending && !batch.running && (
          <ProgressBar label={run.variables.dryRun ? 'Checking' : 'Uploading'} {...progress} />
        )}
      </Card>
      {run.error && (
        <Notice
          tone="bad"
          title={run.variables?.dryRun ? 'This file cannot be imported' : 'Something went wrong'}
        >
          {run.error.message}
        </Notice>
      )}
      {data && (
        <>
          <Notice
            tone={data.dryRun ? 'info' : 'good'}
            title={data.dryRun ? 'Dry run: nothing has been changed yet' : 'Import finished'}
            action={
              data.dryRun && (
                <Button
                  variant="primary"
                  disabled={!hasChanges}
                  onClick={() => run.mutate({ ...data, dryRun: false })}
                >
                  Import
                </Button>
              )
            }
          >
            Rows with a problem are skipped.
            {data.ignoredColumns.length > 0 &&
              ` Columns not used: ${data.ignoredColumns.join(', ')}.`}
          </Notice>
          <ImportResults rows={data.rows} dryRun={data.dryRun} />
        </>
      )}
    </Page>
  );
}
