import * as contracts from '#shared/telemetry/contracts';
import { requireLine, visibleFrom } from '../fleet/line-access';
import { route } from '../platform/route';
import { readChart } from './chart';
import { changeIpPolicy, reboot } from './commands';
import { readLatest } from './latest';
import { chartedSlots, requireRouter, requireTerminal } from './line-devices';

export const telemetryRoutes = [
  route(contracts.getLatestTelemetry, async ({ serviceLineNumber }, caller) => {
    const line = await requireLine(caller, serviceLineNumber);
    return readLatest(line, visibleFrom(caller, line));
  }),

  route(
    contracts.getTelemetryChart,
    async ({ serviceLineNumber, terminalId, ...request }, caller) => {
      const line = await requireLine(caller, serviceLineNumber);
      const slots = chartedSlots(line, requireTerminal(line, terminalId).terminalId);
      return readChart(line, { ...request, slots, visibleFrom: visibleFrom(caller, line) });
    },
  ),

  route(contracts.rebootTerminal, async ({ serviceLineNumber, terminalId }, caller) => {
    const line = await requireLine(caller, serviceLineNumber);
    await reboot(caller, line, 'terminal', requireTerminal(line, terminalId).terminalId);
    return {};
  }),

  route(contracts.rebootRouter, async ({ serviceLineNumber, routerId }, caller) => {
    const line = await requireLine(caller, serviceLineNumber);
    await reboot(caller, line, 'router', requireRouter(line, routerId).routerId);
    return {};
  }),

  route(contracts.setIpPolicy, async ({ serviceLineNumber, publicIp }, caller) => {
    await changeIpPolicy(caller, await requireLine(caller, serviceLineNumber), publicIp);
    return { publicIp };
  }),
];
