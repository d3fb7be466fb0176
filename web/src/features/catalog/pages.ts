import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const catalogPages = [
  lazyPage(
    paths.products,
    'billing:manage',
    async () => (await import('./products-page')).ProductsPage,
  ),
];
