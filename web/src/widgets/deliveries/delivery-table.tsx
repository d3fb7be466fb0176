import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge';
import { CursorButtons, type CursorProps } from '../../ui/cursor-buttons';
import { DataTable, type DataTableProps } from '../../ui/data-table';
import { QueryState, type QueryStateProps } from '../../ui/query-state';
import { deliveryState, type DeliveryStatus } from './delivery-state';

interface DeliveryResultProps {
  status: DeliveryStatus;
  /** Whether an attempt has failed, which makes a pending message one that is being retried. */
  hasFailed: boolean;
  error?: string | null;
  children?: ReactNode;
}

export function DeliveryResult({ status, hasFailed, error, children }: DeliveryResultProps) {
  const { label, tone } = deliveryState(status, hasFailed);
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {error && <p className="min-w-44 text-xs text-muted wrap-anywhere">{error}</p>}
      {children}
    </>
  );
}

export function OpenMessageButton({ name, onClick }: { name: string; onClick(): void }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="min-h-6 min-w-56 text-left text-accent wrap-anywhere hover:underline"
    >
      {name}
    </button>
  );
}

interface LogPage {
  items: unknown[];
  nextCursor: string | null;
}

type DeliveryTableProps<Log extends LogPage> = CursorProps &
  Pick<QueryStateProps<Log>, 'query' | 'errorTitle'> &
  Pick<DataTableProps<Log['items'][number], string>, 'label' | 'columns' | 'rowKey'>;

/** A page of sent notices or webhook messages. */
export function DeliveryTable<Log extends LogPage>(props: DeliveryTableProps<Log>) {
  const { query, errorTitle, cursor, onCursor, ...table } = props;
  return (
    <>
      <QueryState query={query} errorTitle={errorTitle}>
        {({ items }) => <DataTable {...table} rows={items} empty="Nothing has been sent yet" />}
      </QueryState>
      <CursorButtons cursor={cursor} nextCursor={query.data?.nextCursor} onCursor={onCursor} />
    </>
  );
}
