import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const reportPages = [
  lazyPage(
    paths.analytics,
    'reports:read',
    async () => (await import('./analytics-page')).AnalyticsPage,
  ),
];
