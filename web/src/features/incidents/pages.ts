import { Siren } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const incidentPages = [
  definePage({
    path: paths.incidents,
    title: 'Incidents',
    permission: 'lines:read',
    description: 'Outages of lines that failed together, open and past.',
    icon: Siren,
    menus: [{ menu: 'fleet', order: 20 }],
    load: async () => (await import('./incidents-page')).IncidentsPage,
  }),
  definePage({
    path: '/incidents/:incidentId',
    title: 'Incident',
    permission: 'lines:read',
    load: async () => (await import('./incident-page')).IncidentPage,
  }),
];
