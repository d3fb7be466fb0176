import { LockOpen, MapPin, Zap } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const requestPages = [
  definePage({
    path: paths.orders,
    title: 'Orders',
    permission: 'requests:read',
    description: 'Every request that is waiting, running or has failed.',
    menus: [{ menu: 'orders', order: 10, label: 'All Orders' }],
    load: async () => (await import('./orders-page')).OrdersPage,
  }),
  definePage({
    path: paths.automatedActivations,
    title: 'Automated Activations',
    permission: 'requests:read',
    description: 'Requests to open a new service line.',
    icon: Zap,
    menus: [{ menu: 'orders', order: 20, label: 'Activations' }],
    action: {
      label: 'New Activation',
      order: 10,
      permission: 'requests:manage',
      opensDialog: true,
    },
    card: { section: 'database', order: 20 },
    load: async () => (await import('./request-list-page')).requestListPage('activation'),
  }),
  definePage({
    path: `${paths.automatedActivations}/workflow/:requestId`,
    title: 'Activation Workflow',
    permission: 'requests:read',
    load: async () => (await import('./workflow-page')).workflowPage('activation'),
  }),
  definePage({
    path: paths.automatedUnlocking,
    title: 'Automated Unlocking',
    permission: 'requests:read',
    description: 'Requests to release a kit or resume a line.',
    icon: LockOpen,
    menus: [{ menu: 'orders', order: 30, label: 'Unlocking' }],
    action: {
      label: 'New Unlocking Request',
      order: 30,
      permission: 'requests:manage',
      opensDialog: true,
    },
    card: { section: 'database', order: 30 },
    load: async () => (await import('./request-list-page')).requestListPage('unlocking'),
  }),
  definePage({
    path: `${paths.automatedUnlocking}/workflow/:requestId`,
    title: 'Unlocking Workflow',
    permission: 'requests:read',
    load: async () => (await import('./workflow-page')).workflowPage('unlocking'),
  }),
  definePage({
    path: paths.automatedAddressChanges,
    title: 'Automated Address Changes',
    permission: 'requests:read',
    description: 'Requests to move a line to another address.',
    icon: MapPin,
    menus: [{ menu: 'orders', order: 40, label: 'Address Changes' }],
    action: {
      label: 'New Address Change',
      order: 20,
      permission: 'requests:manage',
      opensDialog: true,
    },
    card: { section: 'database', order: 50 },
    load: async () => (await import('./request-list-page')).requestListPage('address_change'),
  }),
  definePage({
    path: `${paths.automatedAddressChanges}/workflow/:requestId`,
    title: 'Address Change Workflow',
    permission: 'requests:read',
    load: async () => (await import('./workflow-page')).workflowPage('address_change'),
  }),
];
