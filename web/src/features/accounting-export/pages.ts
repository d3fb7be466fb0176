import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const accountingExportPages = [
  definePage({
    path: paths.accountingExport,
    title: 'Accounting Export',
    permission: 'billing:read',
    description: 'Invoices and credit notes as files for Xero or QuickBooks.',
    menus: [{ menu: 'billing', order: 70 }],
    load: async () => (await import('./accounting-export-page')).AccountingExportPage,
  }),
];
