import { Hourglass, Wallet } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const receivablePages = [
  definePage({
    path: paths.billingHome,
    title: 'Billing',
    permission: 'billing:read',
    description: 'Billed, collected, overdue and margin, by month and client.',
    icon: Wallet,
    menus: [{ menu: 'billing', order: 10, label: 'Overview' }],
    load: async () => (await import('./overview-page')).OverviewPage,
  }),
  definePage({
    path: paths.agedDebt,
    title: 'Aged Debt',
    permission: 'billing:read',
    description: 'Who owes what, and for how long, as of any day.',
    icon: Hourglass,
    menus: [{ menu: 'billing', order: 40 }],
    load: async () => (await import('./aged-debt-page')).AgedDebtPage,
  }),
  definePage({
    path: `${paths.billingHome}/clients/:clientId`,
    title: 'Statement of Account',
    permission: 'billing:read',
    load: async () => (await import('./account-page')).AccountPage,
  }),
];
