import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const importPages = [
  lazyPage(
    paths.importClients,
    'clients:manage',
    async () => (await import('./import-page')).ImportPage,
  ),
];
