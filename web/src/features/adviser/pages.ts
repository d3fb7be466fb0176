import { PiggyBank } from 'lucide-react';
import { definePage } from '../../lib/pages';

export const adviserPages = [
  definePage({
    path: '/configs/plan-adviser',
    title: 'Plan Adviser',
    permission: 'billing:read',
    description: 'Lines that would cost less on another package or mix of blocks.',
    icon: PiggyBank,
    menus: [{ menu: 'fleet', order: 40 }],
    card: { section: 'products', order: 70 },
    load: async () => (await import('./adviser-page')).AdviserPage,
  }),
];
