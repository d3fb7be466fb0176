import { Tags } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const pricingPages = [
  definePage({
    path: paths.pricing,
    title: 'Platform Pricing',
    permission: 'pricing:read',
    description: 'Your own price list of products and services.',
    icon: Tags,
    card: { section: 'products', order: 20 },
    load: async () => (await import('./pricing-page')).PricingPage,
  }),
];
