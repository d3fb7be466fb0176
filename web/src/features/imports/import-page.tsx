import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { changesAnything, importClients } from '#shared/imports/contracts';
import type { DateOrder } from '#shared/files/read-dates';
import type { Table } from '#shared/files/table';
import {
  CLIENT_HEADINGS,
  readClients,
  type Field,
  type Mapping,
} from '#shared/imports/read-clients';
import { downloadCsv } from '../../lib/csv';
import { paths } from '../../lib/paths';
import { refreshTopics } from '../../lib/queries';
import { readTableFile } from '../../lib/read-table-file';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { ProgressBar } from '../../ui/progress-bar';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { useBatchRun } from '../../widgets/batches/use-batch-run';
import { ColumnMapping } from './column-mapping';
import { outcomeOf } from './import-outcome';
import { ImportResults } from './import-results';
import { checkImport, runImport } from './run-import';

const DATE_ORDERS: { value: DateOrder | null; label: string }[] = [
  { value: null, label: 'As the file shows' },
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

interface Job {
  file: File;
  /** Kept from the dry run, so that what is imported is what was shown. */
  table?: Table;
  order: DateOrder | null;
  mapping: Mapping;
  dryRun: boolean;
}

function readingNotes(table: Table, file: ReturnType<typeof readClients>): string[] {
  const { dateOrder, ignoredColumns } = file;
  return [
    dateOrder ? `Dates are read ${dateOrder.replace('-', ' ')}.` : '',
    ignoredColumns.length > 0 ? `Columns not used: ${ignoredColumns.join(', ')}.` : '',
    table.ignoredSheets.length > 0 ? `Sheets not used: ${table.ignoredSheets.join(', ')}.` : '',
  ];
}

export function ImportPage() {
  const [order, setOrder] = useState<DateOrder | null>(null);
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const [lastRead, setLastRead] = useState<{ file: File; table: Table } | null>(null);
  const batch = useBatchRun();
  const run = useMutation({
    // Offline, a run must fail and say so, not wait unseen for the connection.
    networkMode: 'always',
    async mutationFn(job: Job) {
      setProgress({ done: 0, total: 1 });
      const table = job.table ?? (await readTableFile(job.file, CLIENT_HEADINGS));
      setLastRead({ file: job.file, table });
      const file = readClients(table, job.order, job.mapping);
      const report = (done: number) => setProgress({ done, total: file.rows.length });
      report(0);
      const result = job.dryRun
        ? await checkImport(file.rows, report)
        : await runImport(file.rows, report, batch.run);
      if (!job.dryRun) void refreshTopics(importClients.topics);
      return { ...result, job: { ...job, table }, notes: readingNotes(table, file) };
    },
  });
  const check = (file: File | undefined, inOrder: DateOrder | null) => {
    setOrder(inOrder);
    const mapping =
      run.variables && file === run.variables.file
        ? run.variables.mapping
        : new Map<Field, number>();
    if (file) run.mutate({ file, order: inOrder, mapping, dryRun: true });
  };
  const { data } = run;
  const outcome = data && outcomeOf(data, data.job.dryRun);
  const retryButton = (job: Job) => <Button onClick={() => run.mutate(job)}>Try Again</Button>;
  const hasChanges = data?.rows.some((row) => changesAnything(row) || (row.setup && !row.error));

  return (
    <Page title="Import Clients" back={{ to: paths.clients, label: 'Back to Clients' }}>
      <Card
        title="Choose a CSV or Excel file"
        description="Each row names a client, and may give it a service line. Missing clients are created; existing ones keep their details."
        actions={<Button onClick={() => void downloadTemplate()}>Download Template</Button>}
      >
        <div className="grid grid-cols-1 gap-4 md:grid-cols-[2fr_1fr]">
          <TextField
            label="File"
            type="file"
            accept=".csv,.tsv,.txt,.xlsx,text/csv"
            className="py-1.5 file:mr-3 file:font-medium file:text-accent"
            hint={`Columns: ${HEADERS.join(', ')}. Only the first is required. Kit IDs, tags, monthly prices, billing details and users to invite can be added. Up to 10 MB and 50,000 rows.`}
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
        {lastRead && lastRead.file === run.variables?.file && (
          <ColumnMapping
            table={lastRead.table}
            mapping={run.variables.mapping}
            disabled={run.isPending}
            onChange={(mapping) => run.mutate({ ...lastRead, order, mapping, dryRun: true })}
          />
        )}
        {batch.running && <BatchProgress batch={batch.running} />}
        {run.isPending && !batch.running && (
          <ProgressBar label={run.variables.dryRun ? 'Checking' : 'Uploading'} {...progress} />
        )}
      </Card>
      {run.error && run.variables.dryRun && (
        <Notice tone="bad" title="This file cannot be imported">
          {run.error.message}
        </Notice>
      )}
      {run.error && !run.variables.dryRun && (
        <Notice tone="bad" title="The import was cut off" action={retryButton(run.variables)}>
          <p>{run.error.message}</p>
          <p>If it had started, it goes on, and Batch History shows it. Trying again is safe.</p>
        </Notice>
      )}
      {data && outcome && (
        <>
          <Notice
            tone={outcome.tone}
            title={outcome.title}
            action={
              data.stopReason !== null
                ? retryButton(data.job)
                : data.job.dryRun && (
                    <Button
                      variant="primary"
                      disabled={!hasChanges}
                      onClick={() => run.mutate({ ...data.job, dryRun: false })}
                    >
                      Import
                    </Button>
                  )
            }
          >
            {[outcome.text, ...data.notes].filter(Boolean).join(' ')}
          </Notice>
          <ImportResults rows={data.rows} dryRun={data.job.dryRun} />
        </>
      )}
    </Page>
  );
}
