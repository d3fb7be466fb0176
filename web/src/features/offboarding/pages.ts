import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const offboardingPages = [
  definePage({
    path: `${paths.clients}/:clientId/offboarding`,
    title: 'Offboard Client',
    permission: 'users:manage',
    load: async () => (await import('./offboarding-page')).OffboardingPage,
  }),
];
