import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { listBankLayouts, proposePayments, type Mapping } from '#shared/bank-import/contracts';
import { guessMapping, knownHeadings, layoutKey } from '#shared/bank-import/mapping';
import { readBankTable, requireHeader } from '#shared/bank-import/read-bank-table';
import { isOfx, readOfx } from '#shared/bank-import/read-ofx';
import type { BankReading } from '#shared/bank-import/reading';
import { checkFileSize } from '#shared/files/limits';
import type { Table } from '#shared/files/table';
import { listAgedDebt } from '#shared/receivables/contracts';
import { callApi } from '../../lib/api';
import { counted } from '../../lib/format';
import { readTableFile } from '../../lib/read-table-file';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { Loading } from '../../ui/query-state';
import { ColumnMapping } from './column-mapping';
import { Proposals } from './proposals';
import { ReadingProblems } from './reading-problems';

interface Sheet {
  table: Table;
  mapping: Mapping;
  isMapping: boolean;
}

export function BankImportPage() {
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const matching = useMutation({
    mutationFn: async (reading: BankReading) => ({
      ...reading,
      ...(await callApi(proposePayments, { receipts: reading.receipts })),
    }),
    networkMode: 'always',
  });
  const match = (table: Table, mapping: Mapping) => {
    setSheet({ table, mapping, isMapping: false });
    matching.mutate(readBankTable(table, mapping));
  };
  const open = async (file: File) => {
    setSheet(null);
    matching.reset();
    checkFileSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isOfx(bytes)) return matching.mutate(readOfx(bytes));

    const { items: layouts } = await callApi(listBankLayouts, {});
    const table = await readTableFile(file, knownHeadings(layouts));
    requireHeader(table);
    const known = layouts.find(({ headings }) => layoutKey(headings) === layoutKey(table.headings));
    if (known) return match(table, known.mapping);
    const { currency } = await callApi(listAgedDebt, { limit: 1 });
    setSheet({ table, mapping: guessMapping(table.headings, currency), isMapping: true });
  };
  const opening = useMutation({ mutationFn: open, networkMode: 'always' });
  const error = opening.error ?? matching.error;
  const isBusy = opening.isPending || matching.isPending;
  const result = !sheet?.isMapping && matching.data;

  return (
    <Page
      title="Bank Import"
      description="Nothing is booked until you confirm, and the same or an overlapping file books nothing twice."
      actions={
        sheet &&
        !sheet.isMapping && (
          <Button onClick={() => setSheet({ ...sheet, isMapping: true })}>Change Columns</Button>
        )
      }
    >
      <TextField
        type="file"
        label="Bank statement"
        hint="CSV, .xlsx or OFX"
        className="max-w-md py-1.5 file:mr-3 file:font-medium file:text-accent"
        disabled={isBusy}
        // So that choosing the same file again counts as a change.
        onClick={(event) => (event.currentTarget.value = '')}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) opening.mutate(file);
        }}
      />
      {isBusy && <Loading text="Reading the file..." />}
      {error && (
        <Notice tone="bad" title="Failed to read the bank file">
          {error.message}
        </Notice>
      )}
      {sheet && sheet.table.ignoredSheets.length > 0 && (
        <Notice>These sheets were not read: {sheet.table.ignoredSheets.join(', ')}</Notice>
      )}
      {sheet?.isMapping && (
        <ColumnMapping
          table={sheet.table}
          initial={sheet.mapping}
          onDone={(mapping) => match(sheet.table, mapping)}
        />
      )}
      {result && (
        <>
          <p className="wrap-anywhere text-muted">
            {opening.variables?.name}: {counted(result.receipts.length, 'receipt')}
            {result.outgoing > 0 &&
              `, and ${counted(result.outgoing, 'row')} with no money coming in`}
          </p>
          <ReadingProblems problems={result.problems} />
          <Proposals key={matching.submittedAt} proposals={result.proposals} />
        </>
      )}
    </Page>
  );
}
