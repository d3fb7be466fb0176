import * as contracts from '#shared/outages/contracts';
import { visibleFrom } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { readLineUptime } from './line-uptime';

export const outageRoutes = [
  lineRoute(contracts.getLineUptime, async (line, { cyclesAgo }, caller) => {
    return readLineUptime(line, cyclesAgo, visibleFrom(caller, line));
  }),
];
