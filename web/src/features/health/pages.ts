import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const healthPages = [
  lazyPage(paths.health, 'system:manage', async () => (await import('./health-page')).HealthPage),
];
