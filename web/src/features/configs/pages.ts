import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const hubPages = [
  lazyPage(
    paths.configs,
    'configs:manage',
    async () => (await import('./configs-page')).ConfigsPage,
  ),
  lazyPage(
    paths.databaseOperations,
    'configs:manage',
    async () => (await import('./operations-page')).OperationsPage,
  ),
  lazyPage(
    paths.billing,
    'billing:manage',
    async () => (await import('./billing-page')).BillingPage,
  ),
];
