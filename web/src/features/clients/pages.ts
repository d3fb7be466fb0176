import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const clientPages = [
  lazyPage(
    paths.clients,
    'clients:manage',
    async () => (await import('./clients-page')).ClientsPage,
  ),
  lazyPage(
    `${paths.clients}/:clientId`,
    'clients:manage',
    async () => (await import('./client-page')).ClientPage,
  ),
];
