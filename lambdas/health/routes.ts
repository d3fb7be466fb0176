import { getSystemHealth } from '#shared/health/contracts';
import { MINUTE } from '#shared/time/durations';
import { route } from '../platform/route';
import { measureAccounts } from './account-health';
import { lastCheckAt } from './health-check';

export const healthRoutes = [
  // Measured afresh, so that the page is right even when the schedules have stopped.
  route(getSystemHealth, async () => {
    const [accounts, at] = await Promise.all([measureAccounts(), lastCheckAt()]);
    const isCheckOverdue = at === null || Date.now() - Date.parse(at) > 5 * MINUTE;
    return { accounts, lastCheckAt: at, isCheckOverdue };
  }),
];
