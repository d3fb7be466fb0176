import * as contracts from '#shared/reports/contracts';
import { route } from '../platform/route';
import { optionalSetting } from '../platform/settings';

export const reportRoutes = [
  route(contracts.getAnalyticsEmbed, async () => ({ url: optionalSetting('ANALYTICS_URL') })),
];
