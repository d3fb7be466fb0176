import * as z from 'zod';

/** Who issues or receives an invoice. Text that was not given is empty. */
export const partySchema = z.object({
  legalName: z.string(),
  address: z.string().describe('May have several lines'),
  taxNumber: z.string(),
});

export const organisationSchema = partySchema.extend({
  logoId: z.string().nullable(),
  colour: z.string().describe('Such as #1d4ed8'),
  supportEmail: z.string(),
  supportPhone: z.string(),
  timeZone: z.string().describe('Decides the date of an invoice, and when it is overdue'),
  bankDetails: z.array(z.object({ currency: z.string(), details: z.string() })),
  invoicePrefix: z.string(),
  creditNotePrefix: z.string(),
  firstInvoiceNumber: z.int(),
  termsDays: z.int().describe('For a billing profile that names none'),
  version: z.int().describe('0 until the settings are first saved'),
});
export type Organisation = z.infer<typeof organisationSchema>;

export const DEFAULT_ORGANISATION: Organisation = {
  legalName: '',
  address: '',
  taxNumber: '',
  logoId: null,
  colour: '#1d4ed8',
  supportEmail: '',
  supportPhone: '',
  timeZone: 'UTC',
  bankDetails: [],
  invoicePrefix: 'INV-',
  creditNotePrefix: 'CN-',
  firstInvoiceNumber: 1,
  termsDays: 30,
  version: 0,
};

export const exemptionKindSchema = z.enum(['exempt', 'export', 'reverse_charge', 'out_of_scope']);

export const EXEMPTION_LABELS: Record<z.infer<typeof exemptionKindSchema>, string> = {
  exempt: 'Exempt from tax',
  export: 'Export',
  reverse_charge: 'Reverse charge',
  out_of_scope: 'Outside the scope of tax',
};

export const exemptionSchema = z.object({ kind: exemptionKindSchema, reason: z.string() });

export const billingProfileSchema = partySchema.extend({
  clientId: z.string(),
  currency: z.string(),
  taxRate: z.string().describe('A percentage. 0 with an exemption'),
  exemption: exemptionSchema.nullable(),
  termsDays: z.int().nullable().describe("Null for the organisation's"),
  billingEmails: z.array(z.string()).describe('Where invoices and reminders are sent'),
  orderReference: z.string(),
  version: z.int(),
});
export type BillingProfile = z.infer<typeof billingProfileSchema>;

/** The date, as YYYY-MM-DD, that a calendar in the time zone shows. */
export function dateIn(timeZone: string, epochMs: number): string {
  return new Date(epochMs).toLocaleDateString('sv-SE', { timeZone });
}
