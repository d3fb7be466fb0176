import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { downloadCsv, type CsvColumns } from '../lib/csv';
import { toastError } from '../lib/toasts';
import { Button } from './button';

/** A numbered page has `total`; a cursor's page has `nextCursor`; a whole list has neither. */
interface ListPage<Row> {
  items: Row[];
  total?: number;
  nextCursor?: string | null;
}

interface ExportButtonProps<Row> {
  /** The file's name, without the date and ending. */
  name: string;
  columns: CsvColumns<Row>;
  /** One page of the list as it is filtered now. Pass `paging` on to the operation. */
  fetchPage(paging: {
    page: number;
    limit: number;
    cursor?: string;
  }): Promise<ListPage<Row>> | ListPage<Row>;
  /** The operation's largest page. */
  limit?: number;
}

async function fetchAll<Row>({ fetchPage, limit = 1000 }: ExportButtonProps<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  for (let page = 1, cursor: string | undefined; ; page++) {
    const { items, total = 0, nextCursor } = await fetchPage({ page, limit, cursor });
    rows.push(...items);
    if (nextCursor === null || (nextCursor === undefined && page * limit >= total)) return rows;
    cursor = nextCursor;
  }
}

/** Saves every row that matches the list's filters, not only the page on screen. */
export function ExportButton<Row>(props: ExportButtonProps<Row>) {
  const save = useMutation({
    mutationFn: async () => {
      const today = new Date().toISOString().slice(0, 10);
      await downloadCsv(`${props.name}-${today}`, props.columns, await fetchAll(props));
    },
    onError: (error) => toastError('Failed to export', error),
  });
  return (
    <Button
      className="max-sm:px-2"
      icon={Download}
      busy={save.isPending}
      onClick={() => save.mutate()}
    >
      <span className="max-sm:sr-only">Export CSV</span>
    </Button>
  );
}
