import { ReceiptText } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const clientBillingPages = [
  definePage({
    path: paths.ownInvoices,
    title: 'Invoices',
    permission: 'invoices:read',
    isForClients: true,
    description: 'Your invoices, credit notes and statement of account, and how to pay.',
    icon: ReceiptText,
    menus: [{ menu: 'main', order: 36 }],
    load: async () => (await import('./own-invoices-page')).OwnInvoicesPage,
  }),
];
