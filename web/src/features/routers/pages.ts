import { Router, SatelliteDish } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const routerPages = [
  definePage({
    path: '/router-config/:routerId',
    title: 'Router Configuration',
    permission: 'lines:operate',
    load: async () => (await import('./settings-page')).SettingsPage,
  }),
  definePage({
    path: paths.routers,
    title: 'Router Configurations',
    permission: 'configs:read',
    description: 'Assign, edit and remove WiFi configurations.',
    icon: Router,
    menus: [{ menu: 'inventory', order: 30, label: 'Routers' }],
    card: { section: 'fleet', order: 20 },
    load: async () => (await import('./routers-page')).RoutersPage,
  }),
  definePage({
    path: paths.allRouterConfigs,
    title: 'All Router Configurations',
    permission: 'configs:read',
    load: async () => (await import('./all-configs-page')).AllConfigsPage,
  }),
  definePage({
    path: paths.terminals,
    title: 'Terminal Configurations',
    permission: 'configs:read',
    description: 'Every dish on a service line, and whether it is online.',
    icon: SatelliteDish,
    menus: [{ menu: 'inventory', order: 20, label: 'Terminals' }],
    card: { section: 'fleet', order: 10 },
    load: async () => (await import('./terminals-page')).TerminalsPage,
  }),
];
