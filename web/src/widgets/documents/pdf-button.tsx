import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type * as z from 'zod';
import { getAccountStatementPdf, getInvoicePdf } from '#shared/pdf/contracts';
import { callApi } from '../../lib/api';
import { saveFile } from '../../lib/save-file';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

type Props = { invoiceId: string } | { statementOf: z.input<typeof getAccountStatementPdf.input> };

export function PdfButton(props: Props) {
  const download = useMutation({
    networkMode: 'always',
    mutationFn: () =>
      'invoiceId' in props
        ? callApi(getInvoicePdf, props)
        : callApi(getAccountStatementPdf, props.statementOf),
    onSuccess: ({ name, bytes }) => saveFile(name, new Blob([bytes], { type: 'application/pdf' })),
    onError: (error) => toastError('Failed to make the PDF', error),
  });
  return (
    <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
      Download PDF
    </Button>
  );
}
