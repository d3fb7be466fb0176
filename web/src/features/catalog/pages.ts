import { Package } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const catalogPages = [
  definePage({
    path: paths.products,
    title: 'Product Configurations',
    permission: 'service:read',
    description: "Starlink's data packages, and the one that each line is on.",
    icon: Package,
    menus: [{ menu: 'fleet', order: 50, label: 'Packages' }],
    card: { section: 'products', order: 10 },
    load: async () => (await import('./products-page')).ProductsPage,
  }),
];
