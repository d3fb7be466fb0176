import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const terminalPages = [
  lazyPage(
    paths.subscriptions,
    'billing:manage',
    async () => (await import('./subscriptions-page')).SubscriptionsPage,
  ),
  lazyPage(
    paths.activations,
    'billing:manage',
    async () => (await import('./subscriptions-page')).ActivationsPage,
  ),
  lazyPage(
    paths.addStarlink,
    'configs:manage',
    async () => (await import('./add-kits-page')).AddKitsPage,
  ),
];
