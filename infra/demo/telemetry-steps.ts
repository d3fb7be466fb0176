import type { HistoryImport } from '#shared/telemetry/history-import';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { functions } from '../local/functions';
import { terminals, type SimTerminal } from '../simulator/records';
import type { Store } from '../simulator/store';
import { dishRowAt } from '../simulator/telemetry/readings';
import { tickAt } from '../simulator/telemetry/stream';
import type { DemoStep } from './demo';

/** In a larger fleet, the rest start with an empty past. */
const MAX_TERMINALS = 125;

/** Enough readings to fill each bucket of the charts that reach back so far. */
function stepAt(age: number): number {
  return (age < DAY ? 5 : 15) * MINUTE;
}

export function importedReading(
  row: NonNullable<ReturnType<typeof dishRowAt>>,
): HistoryImport['readings'][number] {
  return [
    Math.round(row.UtcTimestampNs / 1e6),
    row.DownlinkThroughput,
    row.UplinkThroughput,
    row.PingLatencyMsAvg,
    row.PingDropRateAvg,
    row.ObstructionPercentTime,
    row.SignalQuality,
  ];
}

function pastOf(store: Store, terminal: SimTerminal, now: number): HistoryImport['readings'] {
  const readings: HistoryImport['readings'] = [];
  // The last hour comes through the stream.
  for (let age = HOUR; age <= 30 * DAY; age += stepAt(age)) {
    const row = dishRowAt(store, terminal, tickAt(now - age));
    if (row) readings.push(importedReading(row));
  }
  return readings;
}

const importHistory: DemoStep = {
  name: 'telemetry-history',
  async run({ host, simulator: { store, now } }) {
    const startedAt = now();
    for (const terminal of terminals(store).all().slice(0, MAX_TERMINALS)) {
      const { serviceLineNumber, userTerminalId: terminalId } = terminal;
      if (!serviceLineNumber) continue;
      const readings = pastOf(store, terminal, startedAt);
      const event: HistoryImport = { serviceLineNumber, terminalId, readings };
      await functions.of(host).invoke('telemetry-import', event);
    }
  },
};

export const telemetrySteps: DemoStep[] = [importHistory];
