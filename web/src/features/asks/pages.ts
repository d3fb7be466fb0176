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
    menus: [{ menu: 'main', order: 25, label: 'Requests' }],
    load: async () => (await import('./asks-page')).AsksPage,
  }),
];
