import { lazyPage, type PageRoute } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const userPages: PageRoute[] = [
  lazyPage(
    paths.userManagement,
    'users:manage',
    async () => (await import('./users-page')).UsersPage,
  ),
  lazyPage(paths.security, 'self:use', async () => (await import('./security-page')).SecurityPage),
];
