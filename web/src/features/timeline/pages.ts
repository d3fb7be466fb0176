import { History } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const timelinePages = [
  definePage({
    path: paths.activity,
    title: 'Activity',
    permission: 'lines:read',
    isForClients: true,
    description: "What happened at your sites, with your provider's notes.",
    icon: History,
    menus: [{ menu: 'main', order: 35 }],
    load: async () => (await import('./activity-page')).ActivityPage,
  }),
];
