import { useState } from 'react';
import { pageOf } from '#shared/api/lists';
import { counted, formatCount } from '../../lib/format';
import { DataTable } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { RouterLinks } from '../../widgets/lines/router-links';
import { Notice } from '../../ui/notice';
import { Pagination } from '../../ui/pagination';
import { Stat, StatGrid } from '../../ui/stat';
import type { ImportedRow } from './run-import';

const PAGE_SIZE = 25;

type Shown = 'all' | 'problems' | 'warnings' | 'handovers';

const EMPTY: Record<Shown, string> = {
  all: 'The file has no rows',
  problems: 'No row has a problem',
  warnings: 'No row has a warning',
  handovers: 'No line changes hands',
};

function describe(row: ImportedRow, dryRun: boolean): string {
  const { error, createsClient, assignsLine, addsTags, setsPrice } = row;
  const price = `${row.row.priceCurrency} ${row.row.monthlyPrice} a month`;
  const setup = error ? undefined : row.setup;
  const changes = [
    createsClient && (dryRun ? 'Creates the client' : 'Client created'),
    assignsLine && (dryRun ? 'Assigns the line' : 'Line assigned'),
    addsTags && (dryRun ? 'Adds tags' : 'Tags added'),
    setsPrice && (dryRun ? `Prices it at ${price}` : `Priced at ${price}`),
    setup?.profile && 'Has a billing profile',
    setup?.users.length && `Names ${counted(setup.users.length, 'user')} to invite`,
    error,
  ];
  return changes.filter(Boolean).join(' · ') || 'No change';
}

function WifiPrompt({ lineCount, dryRun }: { lineCount: number; dryRun: boolean }) {
  const lines = counted(lineCount, 'service line');
  return (
    <Notice
      tone="warn"
      title={dryRun ? `${lines} will change hands` : `Replace the WiFi config of ${lines}`}
    >
      The previous client may still know the WiFi password.{' '}
      {dryRun
        ? 'After the import, each row links to its routers.'
        : 'The rows under Changing hands link to the routers.'}
    </Notice>
  );
}

export function ImportResults({ rows, dryRun }: { rows: ImportedRow[]; dryRun: boolean }) {
  const [view, setView] = useState<{ show: Shown; page: number }>({ show: 'all', page: 1 });
  const failed = rows.filter((row) => row.error);
  const handovers = rows.filter((row) => row.routersToReconfigure.length > 0);
  const warned = rows.filter((row) => row.warnings.length > 0);
  const shown = { all: rows, problems: failed, warnings: warned, handovers }[view.show];
  const { items, page } = pageOf(shown, { page: view.page, limit: PAGE_SIZE });
  const count = (test: (row: ImportedRow) => boolean) => formatCount(rows.filter(test).length);

  return (
    <>
      {handovers.length > 0 && <WifiPrompt lineCount={handovers.length} dryRun={dryRun} />}
      {warned.length > 0 && (
        <Notice
          tone="warn"
          title={`Details in ${counted(warned.length, 'row')} are not used as written`}
        >
          The rows under Warnings say which. A warning does not stop its row.
        </Notice>
      )}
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
        <FilterButtons<Shown>
          label="Rows"
          value={view.show}
          onChange={(show) => setView({ show, page: 1 })}
          options={[
            { value: 'all', label: 'All', count: rows.length },
            { value: 'problems', label: 'Problems', count: failed.length },
            { value: 'warnings', label: 'Warnings', count: warned.length },
            { value: 'handovers', label: 'Changing hands', count: handovers.length },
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
            Warnings: (each) => each.warnings.join(' '),
            'Routers to Reconfigure': (each) => each.routersToReconfigure.join(' '),
          }}
        />
      </div>
      <DataTable
        label="Rows of the file"
        rows={items}
        rowKey={(each) => String(each.rowNumber)}
        empty={EMPTY[view.show]}
        columns={[
          { header: 'Row', cell: (each) => each.rowNumber },
          {
            header: 'Client and Service Line',
            cell: ({ row }) => (
              <>
                <p className="line-clamp-2 min-w-24 wrap-anywhere">{row.name}</p>
                <p className="font-mono text-xs text-muted">{row.serviceLineNumber}</p>
                {row.serviceLineNumber && row.effectiveDate && (
                  <p className="text-xs text-muted">
                    From {row.effectiveDate.replace(/T(.{5}).*Z$/, ' $1 UTC')}
                  </p>
                )}
              </>
            ),
          },
          {
            header: 'Result',
            cell: (each) => (
              <div className="min-w-24">
                <p className={each.error ? 'text-bad' : undefined}>{describe(each, dryRun)}</p>
                {each.warnings.map((warning) => (
                  <p key={warning} className="text-xs wrap-anywhere text-warn">
                    {warning}
                  </p>
                ))}
                {!dryRun && <RouterLinks routerIds={each.routersToReconfigure} />}
              </div>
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
