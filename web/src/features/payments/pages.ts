import { Banknote } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const paymentPages = [
  definePage({
    path: paths.payments,
    title: 'Payments',
    permission: 'billing:read',
    description: 'Record or reverse a payment, and set the payment link.',
    icon: Banknote,
    action: { label: 'Record Payment', order: 90, permission: 'billing:manage', opensDialog: true },
    menus: [{ menu: 'billing', order: 30 }],
    load: async () => (await import('./payments-page')).PaymentsPage,
  }),
];
