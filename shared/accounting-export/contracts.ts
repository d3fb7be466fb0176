import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { EXEMPTION_LABELS, exemptionKindSchema } from '#shared/organisation/organisation';

const topics = ['accounting-export'] as const;

export const systemSchema = z.enum(['xero', 'quickbooks'], 'Choose xero or quickbooks');
export type System = z.infer<typeof systemSchema>;

export const SYSTEM_LABELS: Record<System, string> = { xero: 'Xero', quickbooks: 'QuickBooks' };

export function taxLabel(tax: string): string {
  const exemption = exemptionKindSchema.safeParse(tax).data;
  return exemption ? EXEMPTION_LABELS[exemption] : `Tax at ${tax}%`;
}

const code = z.string().trim().max(100, 'Use at most 100 characters');

export const codesSchema = z.object({
  account: code
    .min(1, 'This is required')
    .describe("Xero's account code, or the QuickBooks product that names the income account"),
  taxCodes: z
    .array(z.object({ tax: z.string().max(20), code }))
    .max(100)
    .describe('`tax` is a rate such as 7.5, or a kind of exemption. An empty code is not set'),
  dateOrder: z.enum(['day_first', 'month_first']),
});
export type Codes = z.infer<typeof codesSchema>;

export const exportSchema = z.object({
  sequence: z.int(),
  fileName: z.string(),
  count: z.int().describe('Of invoices or credit notes'),
  firstNumber: z.string(),
  lastNumber: z.string(),
  madeAt: z.string(),
  madeBy: z.string(),
});
export type AccountingExport = z.infer<typeof exportSchema>;

const exportFileSchema = exportSchema.extend({ csv: z.string() });
export type ExportFile = z.infer<typeof exportFileSchema>;

export const listAccountingExports = defineOperation({
  id: 'listAccountingExports',
  summary: 'The files made for an accounting system, newest first, and how much is still to export',
  method: 'GET',
  path: '/accounting/{system}/exports',
  permission: 'billing:read',
  input: z.object({ system: systemSchema, page: pageInput(25).page, limit: pageInput(25).limit }),
  output: pageOutput(exportSchema).extend({
    waiting: z.int(),
    codes: codesSchema.nullable(),
    taxes: z.array(z.string()).describe('Those of the billing profiles'),
  }),
  topics: [...topics, 'invoices', 'organisation'],
});

export const saveAccountingCodes = defineOperation({
  id: 'saveAccountingCodes',
  summary: 'Set the account and tax codes that later exports carry',
  method: 'PUT',
  path: '/accounting/{system}/codes',
  permission: 'billing:manage',
  input: codesSchema.extend({ system: systemSchema }),
  output: codesSchema,
  topics,
});

export const makeAccountingExport = defineOperation({
  id: 'makeAccountingExport',
  summary: 'Make the next file from what has not been exported, and mark its documents',
  method: 'POST',
  path: '/accounting/{system}/exports',
  permission: 'billing:manage',
  input: z.object({
    system: systemSchema,
    requestId: z.string().min(1).max(128).describe('A repeat gives the same file'),
  }),
  output: exportFileSchema.extend({ waiting: z.int().describe('Left for further files') }),
  status: 201,
  topics,
});

export const getAccountingExport = defineOperation({
  id: 'getAccountingExport',
  summary: 'An earlier file, as it was made',
  method: 'GET',
  path: '/accounting/{system}/exports/{sequence}',
  permission: 'billing:read',
  input: z.object({ system: systemSchema, sequence: z.int().min(1).max(999_999) }),
  output: exportFileSchema,
  topics: [],
});

export const getInvoiceExports = defineOperation({
  id: 'getInvoiceExports',
  summary: 'The accounting files that hold an invoice or credit note',
  method: 'GET',
  path: '/invoices/{invoiceId}/exports',
  permission: 'billing:read',
  input: z.object({ invoiceId: z.string().min(1).max(64) }),
  output: z.object({ exports: z.array(exportSchema.extend({ system: systemSchema })) }),
  topics,
});

export const accountingExportOperations = [
  listAccountingExports,
  saveAccountingCodes,
  makeAccountingExport,
  getAccountingExport,
  getInvoiceExports,
];
