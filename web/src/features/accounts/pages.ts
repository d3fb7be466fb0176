import { lazyPage, type PageRoute } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const accountPages: PageRoute[] = [
  lazyPage(
    paths.accounts,
    'accounts:manage',
    async () => (await import('./accounts-page')).AccountsPage,
  ),
];
