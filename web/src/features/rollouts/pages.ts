import { Rocket } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const rolloutPages = [
  definePage({
    path: paths.rollouts,
    title: 'Rollouts',
    permission: 'requests:read',
    description: 'Bring many sites live from a spreadsheet.',
    icon: Rocket,
    menus: [{ menu: 'orders', order: 50 }],
    action: { label: 'New Rollout', order: 40, permission: 'requests:manage' },
    card: { section: 'database', order: 21 },
    load: async () => (await import('./rollouts-page')).RolloutsPage,
  }),
  definePage({
    path: `${paths.rollouts}/:rolloutId`,
    title: 'Rollout',
    permission: 'requests:read',
    load: async () => (await import('./rollout-page')).RolloutPage,
  }),
];
