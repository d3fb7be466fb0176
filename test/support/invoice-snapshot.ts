import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { totalsOf } from '#shared/invoices/totals';

const fontFile = (weight) =>
  createRequire(import.meta.url).resolve(
    `@expo-google-fonts/noto-sans/${weight}/NotoSans_${weight}.ttf`,
  );

export const readFonts = () => ({
  regular: readFileSync(fontFile('400Regular')),
  bold: readFileSync(fontFile('600SemiBold')),
});

export const lineOf = (fields = {}) => ({
  lineId: '1',
  site: null,
  description: 'Internet',
  period: null,
  note: '',
  quantity: '1',
  unitPrice: '100',
  original: null,
  amount: '100.00',
  taxRate: '15',
  ...fields,
});

/** An issued invoice of these lines, made without a portal. */
export const invoiceOf = (lines, fields = {}) => ({
  invoiceId: 'one',
  kind: 'invoice',
  number: 'INV-000001',
  clientId: 'client',
  month: null,
  issuedAt: '2026-12-02T10:00:00.000Z',
  date: '2026-12-02',
  dueDate: '2027-01-01',
  currency: 'USD',
  seller: {
    legalName: 'Example Reseller Ltd',
    address: '1 Example Street',
    taxNumber: 'EX-1',
    logoId: null,
    colour: '#1d4ed8',
    supportEmail: 'accounts@example.com',
    supportPhone: '',
    bankDetails: 'Example Bank 0001',
  },
  buyer: { legalName: 'Example Client Ltd', address: '2 Example Road', taxNumber: 'EX-2' },
  orderReference: '',
  exemption: null,
  exchangeRates: [],
  lineCount: lines.length,
  corrects: null,
  ...totalsOf(lines, fields.currency ?? 'USD'),
  ...fields,
});
