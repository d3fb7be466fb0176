import * as z from 'zod';
import { defineOperation, fileSchema } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { currencySchema } from '#shared/money/money';

export const getInvoicePdf = defineOperation({
  id: 'getInvoicePdf',
  summary: 'An invoice or credit note as a PDF, the same whenever it is fetched',
  method: 'GET',
  path: '/invoices/{invoiceId}/pdf',
  permission: 'invoices:read',
  input: z.object({ invoiceId: z.string().min(1).max(64) }),
  output: fileSchema,
  mediaType: 'application/pdf',
  topics: [],
});

const date = z.iso.date('Enter a date such as 2030-01-31');

export const getAccountStatementPdf = defineOperation({
  id: 'getAccountStatementPdf',
  summary: "A client's statement of account in one currency, as a PDF",
  method: 'GET',
  path: '/clients/{clientId}/account-statement/pdf',
  permission: 'invoices:read',
  input: z.object({
    clientId: clientIdSchema,
    currency: currencySchema.optional().describe("By default, that of the client's profile"),
    from: date.optional(),
    to: date.optional().describe('By default, today'),
  }),
  output: fileSchema,
  mediaType: 'application/pdf',
  topics: [],
});

export const pdfOperations = [getInvoicePdf, getAccountStatementPdf];
