import { ShoppingCart } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const purchasePages = [
  definePage({
    path: paths.purchases,
    title: 'Purchases',
    permission: 'invoices:read',
    description: 'What a client bought by itself, and its buying limits.',
    icon: ShoppingCart,
    load: async () => (await import('./purchases-page')).PurchasesPage,
  }),
];
