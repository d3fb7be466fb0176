import { FileChartColumn } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const serviceReportPages = [
  definePage({
    path: paths.serviceReport,
    title: 'Service Report',
    permission: 'lines:read',
    isForClients: true,
    description: "A month's usage, uptime and outages by site and cost centre.",
    icon: FileChartColumn,
    menus: [{ menu: 'main', order: 34 }],
    load: async () => (await import('./service-report-page')).ServiceReportPage,
  }),
];
