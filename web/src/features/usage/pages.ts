import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const usagePages = [
  lazyPage(
    paths.dataUsage,
    'usage:manage',
    async () => (await import('./data-usage-page')).DataUsagePage,
  ),
];
