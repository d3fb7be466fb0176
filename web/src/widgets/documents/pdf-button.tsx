import type * as z from 'zod';
import { getAccountStatementPdf, getInvoicePdf } from '#shared/pdf/contracts';
import { callApi } from '../../lib/api';
import { DownloadButton } from './download-button';

type Props = { invoiceId: string } | { statementOf: z.input<typeof getAccountStatementPdf.input> };

export function PdfButton(props: Props) {
  const fetchFile = () =>
    'invoiceId' in props
      ? callApi(getInvoicePdf, props)
      : callApi(getAccountStatementPdf, props.statementOf);
  return <DownloadButton format="PDF" fetchFile={fetchFile} />;
}
