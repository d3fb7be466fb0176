import { MessageSquareText } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const askPages = [
  definePage({
    path: paths.asks,
    title: 'Service Requests',
    permission: 'lines:read',
    description: 'What customers and colleagues have asked for, and fault reports.',
    icon: MessageSquareText,
    menus: [{ menu: 'orders', order: 15 }],
    load: async () => (await import('./asks-page')).AsksPage,
  }),
];
