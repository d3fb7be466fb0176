import { useState } from 'react';
import * as z from 'zod';
import { auditResultSchema, listAuditLog, type AuditRow } from '#shared/audit/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { paths } from '../../lib/paths';
import { Button } from '../../ui/button';
import { Select } from '../../ui/controls';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { controlClass } from '../../ui/field';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { AuditRowDialog } from './audit-row-dialog';
import { OlderEntries, useLogPages } from './log-pages';
import { RESULT_LOOKS, ResultBadge } from './result-badge';

const filterSchema = z.object({
  search: z.string().catch(''),
  subjectType: z.string().catch(''),
  subjectId: z.string().catch(''),
  result: z.enum(['', ...auditResultSchema.options]).catch(''),
  from: z.iso.date().catch(''),
  to: z.iso.date().catch(''),
});

const SUBJECT_TYPES = new Map([
  ['', 'All Subjects'],
  ['line', 'Service Lines'],
  ['client', 'Clients'],
  ['user', 'Users'],
  ['router', 'Routers'],
  ['router_config', 'Router Configs'],
  ['terminal', 'Terminals'],
  ['price_item', 'Price Items'],
  ['request', 'Requests'],
  ['account', 'Starlink Accounts'],
]);

const RESULT_OPTIONS = [
  { value: '' as const, label: 'All Results' },
  ...auditResultSchema.options.map((value) => ({ value, label: RESULT_LOOKS[value].label })),
];

const CSV_COLUMNS: CsvColumns<AuditRow> = {
  Time: (row) => row.at,
  By: (row) => row.actor.name,
  Action: (row) => row.action,
  'Subject Type': (row) => row.subject.type,
  Subject: (row) => row.subject.id,
  Account: (row) => row.accountNumber,
  Before: (row) => JSON.stringify(row.before),
  After: (row) => JSON.stringify(row.after),
  Notes: (row) => row.notes,
  Result: (row) => row.result,
  Error: (row) => row.error,
};

type ListedRow = z.output<typeof listAuditLog.output>['items'][number];

/** The ids of clients and users say nothing to a reader, so a name stands in. */
function subjectName({ subject, before, after, clientName }: ListedRow): string {
  const values = { ...before, ...after };
  const name = values.name ?? values.email ?? clientName;
  return subject.type !== 'line' && typeof name === 'string' ? name : subject.id;
}

/** Uncontrolled while it has the focus: the address cannot hold a half-typed date. */
function DayFilter({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(day: string): void;
}) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <label className="flex items-center gap-2 text-muted sm:ml-2">
      <span className="max-sm:w-20">{label}</span>
      <input
        type="date"
        value={draft ?? value}
        max="9999-12-31"
        onChange={({ target }) => {
          setDraft(target.value);
          if (!target.value.startsWith('0')) onChange(target.value);
        }}
        onBlur={() => setDraft(null)}
        className={`${controlClass} text-ink`}
      />
    </label>
  );
}

export function AuditLogPage() {
  const [filter, setFilter] = useAddressState(filterSchema);
  const fetchPage = (paging: { cursor?: string; limit?: number }) =>
    callApi(listAuditLog, { ...filter, result: filter.result || undefined, ...paging });
  const log = useLogPages(listAuditLog, filter, (cursor) => fetchPage({ cursor }));
  const [opened, setOpened] = useState<AuditRow>();
  const isFiltered = Object.values(filter).some(Boolean);
  const noFilter = filterSchema.parse({});
  const subjectTypes = [...new Set([...SUBJECT_TYPES.keys(), filter.subjectType])];

  const columns: Column<ListedRow>[] = [
    {
      header: 'Time',
      cell: (row) => <DateTime at={row.at} />,
    },
    { header: 'By', cell: (row) => row.actor.name },
    {
      header: 'Action',
      cell: (row) => (
        <button
          type="button"
          onClick={() => setOpened(row)}
          className="font-mono text-xs text-accent hover:underline"
        >
          {row.action}
        </button>
      ),
    },
    {
      header: 'Subject',
      cell: (row) => <span className="block max-w-96 truncate">{subjectName(row)}</span>,
    },
    { header: 'Result', cell: (row) => <ResultBadge result={row.result} /> },
  ];

  return (
    <Page
      title="Audit Log"
      description={
        filter.subjectId
          ? `Only ${filter.subjectType} ${filter.subjectId}`
          : 'Who changed what, when, and with what result.'
      }
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={<ExportButton name="audit-log" columns={CSV_COLUMNS} fetchPage={fetchPage} />}
    >
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          value={filter.search}
          onChange={(search) => setFilter({ search })}
          placeholder="Search by person, action, id or value..."
        />
        <Select
          label="Subject"
          options={subjectTypes.map((value) => ({
            value,
            label: SUBJECT_TYPES.get(value) ?? value,
          }))}
          value={filter.subjectType}
          onChange={(subjectType) => setFilter({ subjectType, subjectId: '' })}
        />
        <Select
          label="Result"
          options={RESULT_OPTIONS}
          value={filter.result}
          onChange={(result) => setFilter({ result })}
        />
        <DayFilter
          label="From (UTC)"
          value={filter.from}
          onChange={(from) => setFilter({ from })}
        />
        <DayFilter label="To (UTC)" value={filter.to} onChange={(to) => setFilter({ to })} />
        <Button variant="ghost" disabled={!isFiltered} onClick={() => setFilter(noFilter)}>
          Clear Filters
        </Button>
      </div>
      <QueryState query={log} errorTitle="Error loading the audit log">
        {({ items }) => (
          <DataTable
            label="Audit log"
            columns={columns}
            rows={items}
            rowKey={(row) => row.id}
            empty={isFiltered ? 'No entries match' : 'No entries yet'}
          />
        )}
      </QueryState>
      <OlderEntries query={log} />
      {opened && (
        <AuditRowDialog
          row={opened}
          onClose={() => setOpened(undefined)}
          onShowSubject={() => {
            setFilter({
              ...noFilter,
              subjectType: opened.subject.type,
              subjectId: opened.subject.id,
            });
            setOpened(undefined);
          }}
        />
      )}
    </Page>
  );
}
