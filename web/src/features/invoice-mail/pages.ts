import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const invoiceMailPages = [
  definePage({
    path: paths.invoiceMail,
    title: 'E-mails',
    permission: 'billing:read',
    description: 'Send invoices, and see which were delivered or bounced.',
    menus: [{ menu: 'billing', order: 25 }],
    load: async () => (await import('./invoice-mail-page')).InvoiceMailPage,
  }),
];
