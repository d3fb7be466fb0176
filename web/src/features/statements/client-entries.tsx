import { Plus, Trash2 } from 'lucide-react';
import { useState, type ComponentType } from 'react';
import * as z from 'zod';
import type { Operation } from '#shared/api/operation';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';

const addressSchema = z.object(listAddress(25));

type ListOperation<Row> = Operation<
  z.ZodType<unknown, { search?: string; page?: number; limit?: number }>,
  z.ZodType<{ items: Row[]; page: number; total: number }>
>;

interface ClientEntriesProps<Row> {
  list: ListOperation<Row>;
  /** The table's name, such as "Client prices". */
  label: string;
  /** What the rows are, in one plural word. */
  noun: string;
  /** These come between the client and the button that removes the row. */
  columns: Column<Row>[];
  csv: CsvColumns<Row>;
  rowKey(row: Row): string;
  empty: string;
  addLabel: string;
  AddDialog: ComponentType<{ onClose(): void }>;
  removeLabel(row: Row): string;
  RemoveDialog: ComponentType<{ row: Row; onClose(): void }>;
}

/** What single clients have been given, such as credits or prices, to search, add to and remove. */
export function ClientEntries<Row extends { clientName: string }>(props: ClientEntriesProps<Row>) {
  const { list, label, noun, AddDialog, RemoveDialog } = props;
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const [isAdding, setAdding] = useState(false);
  const [removed, setRemoved] = useState<Row | null>(null);
  const entries = useRead(list, { search, page, limit: pageSize }, { keepPrevious: true });
  const name = label.toLowerCase();
  const columns: Column<Row>[] = [
    { header: 'Client', cell: (row) => <span className="font-medium">{row.clientName}</span> },
    ...props.columns,
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={props.removeLabel(row)}
          onClick={() => setRemoved(row)}
        />
      ),
    },
  ];
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          placeholder={`Search ${name}...`}
          onChange={(text) => setAddress({ search: text })}
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton<Row>
            name={name.replaceAll(' ', '-')}
            columns={{ Client: (row) => row.clientName, ...props.csv }}
            fetchPage={(paging) => callApi(list, { search, ...paging })}
          />
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {props.addLabel}
          </Button>
        </div>
      </div>
      <PagedTable
        query={entries}
        errorTitle={`Failed to load ${name}`}
        label={label}
        columns={columns}
        rowKey={props.rowKey}
        empty={search ? `No ${noun} match your search` : props.empty}
        noun={noun}
        pageSize={pageSize}
        onPaging={setAddress}
      />
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
      {removed && <RemoveDialog row={removed} onClose={() => setRemoved(null)} />}
    </>
  );
}
