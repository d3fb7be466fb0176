import * as contracts from '#shared/outages/contracts';
import { requireLine, visibleFrom } from '../fleet/line-access';
import { route } from '../platform/route';
import { readLineUptime } from './line-uptime';

export const outageRoutes = [
  route(contracts.getLineUptime, async ({ serviceLineNumber, cyclesAgo }, caller) => {
    const line = await requireLine(caller, serviceLineNumber);
    return readLineUptime(line, cyclesAgo, visibleFrom(caller, line));
  }),
];
