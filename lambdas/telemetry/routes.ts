import * as contracts from '#shared/telemetry/contracts';
import { visibleFrom } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { readChart } from './chart';
import { changeIpPolicy, reboot } from './commands';
import { readLatest } from './latest';
import { chartedSlots, requireRouter, requireTerminal } from './line-devices';

export const telemetryRoutes = [
  lineRoute(contracts.getLatestTelemetry, async (line, _, caller) => {
    return readLatest(line, visibleFrom(caller, line));
  }),

  lineRoute(contracts.getTelemetryChart, async (line, { terminalId, ...request }, caller) => {
    const slots = chartedSlots(line, requireTerminal(line, terminalId).terminalId);
    return readChart(line, { ...request, slots, visibleFrom: visibleFrom(caller, line) });
  }),

  lineRoute(contracts.rebootTerminal, async (line, { terminalId }, caller) => {
    await reboot(caller, line, 'terminal', requireTerminal(line, terminalId).terminalId);
    return {};
  }),

  lineRoute(contracts.rebootRouter, async (line, { routerId }, caller) => {
    await reboot(caller, line, 'router', requireRouter(line, routerId).routerId);
    return {};
  }),

  lineRoute(contracts.setIpPolicy, async (line, { publicIp }, caller) => {
    await changeIpPolicy(caller, line, publicIp);
    return { publicIp };
  }),
];
