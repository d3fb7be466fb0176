import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const reportPages = [
  definePage({
    path: paths.analytics,
    title: 'Analytics',
    permission: 'reports:read',
    menus: [{ menu: 'main', order: 40 }],
    load: async () => (await import('./analytics-page')).AnalyticsPage,
  }),
];
