import { may } from '#shared/access/principal';
import * as contracts from '#shared/reports/contracts';
import { route } from '../platform/route';
import { optionalSetting } from '../platform/settings';
import { readStatusHistory } from './status-history';
import { readUptimeReport } from './uptime-report';
import { readUsageReport } from './usage-report';

export const reportRoutes = [
  route(contracts.getAnalyticsEmbed, async () => ({ url: optionalSetting('ANALYTICS_URL') })),
  route(contracts.getStatusHistory, ({ range }) => readStatusHistory(range)),
  route(contracts.getUptimeReport, readUptimeReport),
  route(contracts.getUsageReport, (query, caller) =>
    readUsageReport(query, may(caller, 'billing:read')),
  ),
];
