import { Bell } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const noticePages = [
  definePage({
    path: paths.notices,
    title: 'Notices',
    permission: 'configs:read',
    description: 'Who is told of outages, usage and failed requests.',
    icon: Bell,
    card: { section: 'operations', order: 20 },
    load: async () => (await import('./notices-page')).NoticesPage,
  }),
];
