import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { downloadCsv, type CsvColumns } from '../lib/csv';
import { fetchAllPages, type PagedList } from '../lib/fetch-all-pages';
import { toastError } from '../lib/toasts';
import { Button } from './button';

interface ExportButtonProps<Row> extends PagedList<Row> {
  /** The file's name, without the date and ending. */
  name: string;
  columns: CsvColumns<Row>;
}

/** Saves every row that matches the list's filters, not only the page on screen. */
export function ExportButton<Row>(props: ExportButtonProps<Row>) {
  const save = useMutation({
    mutationFn: async () => {
      const today = new Date().toISOString().slice(0, 10);
      await downloadCsv(`${props.name}-${today}`, props.columns, await fetchAllPages(props));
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
