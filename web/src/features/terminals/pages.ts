import { PackagePlus, Power, Repeat } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const terminalPages = [
  definePage({
    path: paths.subscriptions,
    title: 'Subscriptions',
    permission: 'service:read',
    description: 'Add and remove the terminals of each service line.',
    icon: Repeat,
    menus: [{ menu: 'inventory', order: 40 }],
    card: { section: 'billing', order: 10, action: 'Manage' },
    load: async () => (await import('./subscriptions-page')).SubscriptionsPage,
  }),
  definePage({
    path: paths.activations,
    title: 'Activations',
    permission: 'service:read',
    description: 'Find lines that still need a terminal, and add one.',
    icon: Power,
    card: { section: 'billing', order: 20 },
    load: async () => (await import('./subscriptions-page')).ActivationsPage,
  }),
  definePage({
    path: paths.addStarlink,
    title: 'Add/Adopt Starlink',
    permission: 'configs:manage',
    description: 'Add kits to the account, up to 20 at a time.',
    icon: PackagePlus,
    menus: [{ menu: 'inventory', order: 50 }],
    action: { label: 'Add Kits', order: 50, permission: 'configs:manage' },
    card: { section: 'database', order: 40 },
    load: async () => (await import('./add-kits-page')).AddKitsPage,
  }),
];
