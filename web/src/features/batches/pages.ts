import { ListChecks } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const batchPages = [
  definePage({
    path: paths.batches,
    title: 'Batch History',
    permission: 'fleet:read',
    description: 'Bulk work that is running or has run, with a result for each item.',
    icon: ListChecks,
    menus: [{ menu: 'fleet', order: 60 }],
    card: { section: 'operations', order: 50 },
    load: async () => (await import('./batches-page')).BatchesPage,
  }),
  definePage({
    path: `${paths.batches}/:batchId`,
    title: 'Batch',
    permission: 'fleet:read',
    load: async () => (await import('./batch-page')).BatchPage,
  }),
];
