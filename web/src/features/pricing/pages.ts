import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const pricingPages = [
  lazyPage(
    paths.pricing,
    'pricing:manage',
    async () => (await import('./pricing-page')).PricingPage,
  ),
];
