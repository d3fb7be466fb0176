import { Scale } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const reconciliationPages = [
  definePage({
    path: paths.reconciliation,
    title: 'Reconciliation',
    permission: 'billing:read',
    description: "Starlink's invoices, matched line by line: what was lost, and where.",
    icon: Scale,
    menus: [{ menu: 'billing', order: 67 }],
    card: { section: 'billing', order: 35 },
    load: async () => (await import('./reconciliation-page')).ReconciliationPage,
  }),
  definePage({
    path: `${paths.reconciliation}/invoices/:invoiceId`,
    title: 'Starlink Invoice',
    permission: 'billing:read',
    load: async () => (await import('./invoice-page')).InvoicePage,
  }),
];
