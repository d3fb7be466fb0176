import { CreditCard, Database } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const hubPages = [
  definePage({
    path: paths.configs,
    title: 'Configurations',
    permission: 'configs:read',
    menus: [{ menu: 'main', order: 50, label: 'Configs' }],
    load: async () => (await import('./configs-page')).ConfigsPage,
  }),
  definePage({
    path: paths.databaseOperations,
    title: 'Database Operations',
    permission: 'configs:read',
    description: 'Automated requests, new kits and the usage sync.',
    icon: Database,
    card: { section: 'operations', order: 10 },
    load: async () => (await import('./operations-page')).OperationsPage,
  }),
  definePage({
    path: paths.billing,
    title: 'Billing & Subscriptions',
    permission: 'billing:read',
    description: 'Terminals on each line, and monthly statements.',
    icon: CreditCard,
    card: { section: 'products', order: 30 },
    load: async () => (await import('./billing-page')).BillingPage,
  }),
];
