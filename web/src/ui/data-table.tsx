import clsx from 'clsx';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from './query-state';

export interface Column<Row, Sort extends string = string> {
  header: string;
  cell(row: Row): ReactNode;
  /** The value of `sort` that orders the list by this column. */
  sort?: Sort;
  align?: 'right';
}

interface Sorting<Sort> {
  sort: Sort;
  order: 'asc' | 'desc';
}

export interface DataTableProps<Row, Sort extends string> {
  label: string;
  columns: Column<Row, Sort>[];
  rows: readonly Row[];
  rowKey(row: Row, position: number): string;
  /** A title, or a whole empty state. */
  empty: ReactNode;
  /** On a phone it scrolls sideways and does not stack: for figures that are read down a column. */
  keepsColumns?: boolean;
  /** Less room between columns, for a table with so many that its rows would wrap. */
  isDense?: boolean;
  /** The server sorts; the table shows the order and asks for another. */
  sorting?: Sorting<Sort> & { onChange(next: Sorting<NoInfer<Sort>>): void };
  /** Adds a column of checkboxes. `labelOf` names a row for screen readers. */
  selection?: {
    keys: ReadonlySet<string>;
    onChange(keys: Set<string>): void;
    labelOf(row: Row): string;
  };
}

const ACTION_HEADERS = ['Action', 'Actions', 'View'];

const paddingOf = (isDense = false) => (isDense ? 'px-1.5 first:pl-3 last:pr-3' : 'px-3');

/** Where a cell goes when its row is stacked. */
function partOf<Row>({ header, align }: Column<Row>, position: number) {
  if (position === 0) return 'title';
  return align && ACTION_HEADERS.includes(header) ? 'actions' : 'fact';
}

function Header<Row, Sort extends string>({
  column,
  sorting,
  isDense,
}: { column: Column<Row, Sort> } & Pick<DataTableProps<Row, Sort>, 'sorting' | 'isDense'>) {
  const { sort, header, align } = column;
  const order = sort !== undefined && sorting?.sort === sort ? sorting.order : undefined;
  const Arrow = order ? { asc: ArrowUp, desc: ArrowDown }[order] : ChevronsUpDown;
  return (
    <th
      scope="col"
      aria-sort={order && `${order}ending`}
      className={clsx(
        'py-2 font-medium whitespace-nowrap',
        paddingOf(isDense),
        align && 'text-right',
      )}
    >
      {sort !== undefined && sorting ? (
        <button
          type="button"
          onClick={() => sorting.onChange({ sort, order: order === 'asc' ? 'desc' : 'asc' })}
          className={clsx('inline-flex items-center gap-1 hover:text-ink', order && 'text-ink')}
        >
          {header}
          <Arrow aria-hidden className="size-3" />
        </button>
      ) : (
        header
      )}
    </th>
  );
}

function SelectBox({
  label,
  keys,
  selection,
}: {
  label: string;
  keys: string[];
  selection: { keys: ReadonlySet<string>; onChange(keys: Set<string>): void };
}) {
  const isChecked = keys.every((key) => selection.keys.has(key));
  const others = [...selection.keys].filter((key) => !keys.includes(key));
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={isChecked}
      onChange={() => selection.onChange(new Set(isChecked ? others : [...others, ...keys]))}
      className="block size-4 accent-action"
    />
  );
}

export function DataTable<Row, Sort extends string>(props: DataTableProps<Row, Sort>) {
  const { label, columns, rows, rowKey, empty, sorting, selection, isDense } = props;
  const stacks = columns.length > 2 && !props.keepsColumns;
  if (rows.length === 0) {
    return (
      <div className="table-frame rounded-lg border bg-surface">
        {typeof empty === 'string' ? <EmptyState title={empty} /> : empty}
      </div>
    );
  }
  return (
    // Focusable, so that the keyboard can scroll a wide table.
    <div tabIndex={0} className="table-frame relative overflow-x-auto rounded-lg border bg-surface">
      <table aria-label={label} className={clsx('w-full text-left', stacks && 'stacks')}>
        <thead className="border-b text-xs text-muted">
          <tr>
            {selection && (
              <th scope="col" className="w-8 pl-3">
                <SelectBox
                  label="Select all on this page"
                  keys={rows.map(rowKey)}
                  selection={selection}
                />
              </th>
            )}
            {columns.map((column) => (
              <Header key={column.header} column={column} sorting={sorting} isDense={isDense} />
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row, place) => (
            <tr key={rowKey(row, place)} className="hover:bg-raised/40">
              {selection && (
                <td className="pl-3">
                  <SelectBox
                    label={`Select ${selection.labelOf(row)}`}
                    keys={[rowKey(row, place)]}
                    selection={selection}
                  />
                </td>
              )}
              {columns.map((column, position) => (
                <td
                  key={column.header}
                  data-label={column.header}
                  data-part={partOf(column, position)}
                  className={clsx(
                    'h-10 py-1',
                    paddingOf(isDense),
                    column.align && 'text-right whitespace-nowrap tabular-nums',
                  )}
                >
                  <div>{column.cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
