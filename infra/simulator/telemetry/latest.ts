import * as z from 'zod';
import { ok, ownRecords, type Endpoints } from '../endpoint';
import { conditions, terminals, type SimTerminal } from '../records';
import type { Store } from '../store';
import { dishRowAt } from './readings';
import { tickAt } from './stream';

const requestSchema = z.object({
  includeUserTerminals: z.boolean().default(false),
  userTerminalIds: z.array(z.string()).nullish(),
});

/** A silent dish's newest row is from the tick in which a silence began, or the one before. */
function newestRow(store: Store, terminal: SimTerminal, now: number) {
  const silences = conditions(store).get(terminal.userTerminalId)?.silences ?? [];
  const starts = silences.map(({ from }) => tickAt(from));
  const ticks = [tickAt(now), ...starts.flatMap((tick) => [tick + 1, tick, tick - 1])];
  const past = ticks.filter((tick) => tick > 0 && tick <= tickAt(now)).sort((a, b) => b - a);
  return past.map((tick) => dishRowAt(store, terminal, tick)).find((row) => row !== null);
}

export const latestEndpoints: Endpoints = {
  'POST /telemetry/query'(request) {
    const { includeUserTerminals, userTerminalIds } = requestSchema.parse(request.body ?? {});
    const asked = ownRecords(request, terminals).filter(
      ({ userTerminalId }) =>
        includeUserTerminals && (userTerminalIds?.includes(userTerminalId) ?? true),
    );
    const readings = asked.flatMap((terminal) => {
      const row = newestRow(request.store, terminal, request.now());
      if (!row) return [];
      const { userTerminalId } = terminal;
      const timestamp = new Date(Math.round(row.UtcTimestampNs / 1e6)).toISOString();
      return [[userTerminalId, { userTerminalId, timestamp, uptimeSeconds: row.Uptime }]];
    });
    return ok({ userTerminals: Object.fromEntries(readings), routers: null });
  },
};
