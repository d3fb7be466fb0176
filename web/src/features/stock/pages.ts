import { Boxes } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const stockPages = [
  definePage({
    path: paths.kitStock,
    title: 'Kit Stock',
    permission: 'service:read',
    description: 'Every kit, with its state, place, owner and history.',
    icon: Boxes,
    menus: [{ menu: 'inventory', order: 10 }],
    card: { section: 'database', order: 41 },
    load: async () => (await import('./stock-page')).StockPage,
  }),
];
