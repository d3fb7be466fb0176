import { Activity } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const healthPages = [
  definePage({
    path: paths.health,
    title: 'System Health',
    permission: 'system:read',
    description: 'Telemetry lag, syncs and the request budget of each account.',
    icon: Activity,
    card: { section: 'operations', order: 40 },
    load: async () => (await import('./health-page')).HealthPage,
  }),
];
