import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const importPages = [
  definePage({
    path: paths.importClients,
    title: 'Import Clients',
    permission: 'clients:manage',
    action: { label: 'Import Clients', order: 70, permission: 'clients:manage' },
    load: async () => (await import('./import-page')).ImportPage,
  }),
];
