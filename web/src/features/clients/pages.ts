import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const clientPages = [
  definePage({
    path: paths.clients,
    title: 'Clients',
    permission: 'clients:read',
    menus: [{ menu: 'main', order: 30 }],
    action: { label: 'New Client', order: 60, permission: 'clients:manage', opensDialog: true },
    load: async () => (await import('./clients-page')).ClientsPage,
  }),
  definePage({
    path: `${paths.clients}/:clientId`,
    title: 'Client',
    permission: 'clients:read',
    load: async () => (await import('./client-page')).ClientPage,
  }),
];
