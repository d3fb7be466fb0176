import * as contracts from '#shared/telemetry/contracts';
import { visibleFrom } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { readChart } from './chart';
import { readLatest } from './latest';
import { chartedSlots, requireTerminal } from './line-devices';

export const telemetryRoutes = [
  lineRoute(contracts.getLatestTelemetry, async (line, _, caller) => {
    return readLatest(line, visibleFrom(caller, line));
  }),

  lineRoute(contracts.getTelemetryChart, async (line, { terminalId, ...request }, caller) => {
    const slots = chartedSlots(line, requireTerminal(line, terminalId).terminalId);
    return readChart(line, { ...request, slots, visibleFrom: visibleFrom(caller, line) });
  }),
];
