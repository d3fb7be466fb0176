import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const fleetTablePages = [
  definePage({
    path: paths.fleet,
    title: 'Fleet',
    permission: 'lines:read',
    description: 'Every line in a table, with its plan, data, uptime and tags.',
    menus: [{ menu: 'fleet', order: 10, label: 'All Lines' }],
    load: async () => (await import('./fleet-page')).FleetPage,
  }),
];
