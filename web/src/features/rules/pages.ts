import { Gauge } from 'lucide-react';
import { definePage } from '../../lib/pages';

export const rulePages = [
  definePage({
    path: '/configs/data-rules',
    title: 'Data Rules',
    permission: 'service:read',
    description: 'Notify or top up as lines run low, within a ceiling and a budget.',
    icon: Gauge,
    menus: [{ menu: 'fleet', order: 30 }],
    card: { section: 'products', order: 60 },
    load: async () => (await import('./rules-page')).RulesPage,
  }),
];
