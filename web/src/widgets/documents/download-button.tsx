import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type * as z from 'zod';
import type { fileSchema } from '#shared/api/operation';
import { saveFile } from '../../lib/save-file';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

const MEDIA_TYPES = { PDF: 'application/pdf', CSV: 'text/csv' };

interface DownloadButtonProps {
  format: keyof typeof MEDIA_TYPES;
  fetchFile(): Promise<z.output<typeof fileSchema>>;
}

/** Saves a file that the server makes. */
export function DownloadButton({ format, fetchFile }: DownloadButtonProps) {
  const download = useMutation({
    networkMode: 'always',
    mutationFn: fetchFile,
    onSuccess: ({ name, bytes }) =>
      saveFile(name, new Blob([bytes], { type: MEDIA_TYPES[format] })),
    onError: (error) => toastError(`Failed to make the ${format}`, error),
  });
  return (
    <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
      Download {format}
    </Button>
  );
}
