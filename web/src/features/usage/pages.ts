import { ChartColumn } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const usagePages = [
  definePage({
    path: paths.dataUsage,
    title: 'Data Usage',
    permission: 'usage:read',
    description: 'Follow and control the sync of usage from Starlink.',
    icon: ChartColumn,
    card: { section: 'database', order: 10 },
    load: async () => (await import('./data-usage-page')).DataUsagePage,
  }),
];
