import { CalendarCheck, ReceiptText } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const invoicePages = [
  definePage({
    path: paths.monthEnd,
    title: 'Month End',
    permission: 'billing:read',
    description: 'Close a month, look it over, and issue and send its invoices.',
    icon: CalendarCheck,
    menus: [{ menu: 'billing', order: 15 }],
    load: async () => (await import('./month-end-page')).MonthEndPage,
  }),
  definePage({
    path: paths.invoices,
    title: 'Invoices',
    permission: 'billing:read',
    description: 'Invoices and credit notes, and what is still owed.',
    icon: ReceiptText,
    menus: [{ menu: 'billing', order: 20 }],
    action: { label: 'New Invoice', order: 80, permission: 'billing:manage', opensDialog: true },
    card: { section: 'billing', order: 32 },
    load: async () => (await import('./invoices-page')).InvoicesPage,
  }),
  definePage({
    path: `${paths.invoices}/:invoiceId`,
    title: 'Invoice',
    permission: 'billing:read',
    load: async () => (await import('./invoice-page')).InvoicePage,
  }),
];
