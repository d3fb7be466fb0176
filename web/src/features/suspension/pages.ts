import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const suspensionPages = [
  definePage({
    path: paths.suspensions,
    title: 'Suspensions',
    permission: 'billing:read',
    description: 'Warn, suspend and restore clients who have not paid.',
    menus: [{ menu: 'billing', order: 65 }],
    load: async () => (await import('./suspensions-page')).SuspensionsPage,
  }),
];
