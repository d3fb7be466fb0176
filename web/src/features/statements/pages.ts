import { CalendarRange, Layers } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const statementPages = [
  definePage({
    path: paths.statements,
    title: 'Billing Cycles',
    permission: 'billing:read',
    description: 'Month-end statements for each client.',
    icon: CalendarRange,
    menus: [{ menu: 'billing', order: 17, label: 'Statements' }],
    card: { section: 'billing', order: 30 },
    load: async () => (await import('./statements-page')).StatementsPage,
  }),
  definePage({
    path: paths.subscriptionPlans,
    title: 'Subscription Plans',
    permission: 'billing:read',
    description: 'Markups, discounts, credits and billing in advance.',
    icon: Layers,
    card: { section: 'billing', order: 35 },
    load: async () => (await import('./plans-page')).PlansPage,
  }),
  definePage({
    path: `${paths.statements}/:month/:clientId`,
    title: 'Statement',
    permission: 'billing:read',
    load: async () => (await import('./client-page')).ClientPage,
  }),
  definePage({
    path: `${paths.statements}/:month/:clientId/print`,
    title: 'Printable Statement',
    permission: 'billing:read',
    load: async () => (await import('./print-page')).PrintPage,
  }),
];
