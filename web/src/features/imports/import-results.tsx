import { useState } from 'react';
import { pageOf } from '#shared/api/lists';
import { formatCount } from '../../lib/format';
import { DataTable } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { Pagination } from '../../ui/pagination';
import { Stat, StatGrid } from '../../ui/stat';
import type { ImportedRow } from './run-import';

const PAGE_SIZE = 25;

function describe({ error, createsClient, assignsLine }: ImportedRow, dryRun: boolean): string {
  const changes = [
    createsClient && (dryRun ? 'Creates the client' : 'Client created'),
    assignsLine && (dryRun ? 'Assigns the line' : 'Line assigned'),
    error,
  ];
  return changes.filter(Boolean).join(' · ') || 'No change';
}

export function ImportResults({ rows, dryRun }: { rows: ImportedRow[]; dryRun: boolean }) {
  const [view, setView] = useState({ show: 'all', page: 1 });
  const failed = rows.filter((row) => row.error);
  const shown = view.show === 'all' ? rows : failed;
  const { items, page } = pageOf(shown, { page: view.page, limit: PAGE_SIZE });
  const count = (test: (row: ImportedRow) => boolean) => formatCount(rows.filter(test).length);

  return (
    <>
      <StatGrid>
        <Stat label={dryRun ? 'Clients to create' : 'Clients created'}>
          {count((row) => row.createsClient)}
        </Stat>
        <Stat label={dryRun ? 'Lines to assign' : 'Lines assigned'}>
          {count((row) => row.assignsLine)}
        </Stat>
        <Stat label="Rows with a problem" tone={failed.length > 0 ? 'bad' : undefined}>
          {formatCount(failed.length)}
        </Stat>
      </StatGrid>
      <div className="flex flex-wrap justify-between gap-2">
        <FilterButtons
          label="Rows"
          value={view.show}
          onChange={(show) => setView({ show, page: 1 })}
          options={[
            { value: 'all', label: 'All', count: rows.length },
            { value: 'problems', label: 'Problems', count: failed.length },
          ]}
        />
        <ExportButton
          name="import-results"
          fetchPage={() => ({ items: shown })}
          columns={{
            Row: (each) => each.rowNumber,
            'Client Name': (each) => each.row.name,
            'Service Line Number': (each) => each.row.serviceLineNumber,
            Result: (each) => describe(each, dryRun),
          }}
        />
      </div>
      <DataTable
        label="Rows of the file"
        rows={items}
        rowKey={(each) => String(each.rowNumber)}
        empty="No row has a problem"
        columns={[
          { header: 'Row', cell: (each) => each.rowNumber },
          {
            header: 'Client Name',
            cell: (each) => <span className="line-clamp-2">{each.row.name}</span>,
          },
          {
            header: 'Service Line Number',
            cell: (each) => (
              <span className="font-mono text-xs whitespace-nowrap">
                {each.row.serviceLineNumber}
              </span>
            ),
          },
          {
            header: 'Result',
            cell: (each) => (
              <span className={each.error ? 'text-bad' : undefined}>{describe(each, dryRun)}</span>
            ),
          },
        ]}
      />
      <Pagination
        noun="rows"
        page={page}
        pageSize={PAGE_SIZE}
        total={shown.length}
        onPage={(next) => setView({ ...view, page: next })}
      />
    </>
  );
}
