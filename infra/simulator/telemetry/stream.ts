import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { ok, ownRecord, ownRecords, type Endpoints, type SimRequest } from '../endpoint';
import { Random } from '../random';
import { terminals } from '../records';
import { defineCollection } from '../store';
import { withExactCellIds } from './cell-ids';
import { PERIOD_MS, rowsAt, type Row } from './readings';
import { COLUMNS, DEVICE_TYPES, TERMINAL_ALERT_CODES } from './vocabulary';

const RETENTION_TICKS = (8 * 3600 * 1000) / PERIOD_MS;

/** The next row to send, by client id: its tick, and how many of that tick's rows have gone. */
export const cursors = defineCollection<{ tick: number; sent: number }>('cursors');

const requestSchema = z.object({
  batchSize: z.int().min(1).max(65_000).default(1000),
  maxLingerMs: z.int().min(0).max(65_000).default(15_000),
});

export function tickAt(epochMs: number): number {
  return Math.floor(epochMs / PERIOD_MS);
}

/** Takes the rows that are due and moves the cursor past them, for good. */
function takeRows(request: SimRequest, batchSize: number): Row[] {
  const { store, credential } = request;
  const latest = tickAt(request.now());
  let { tick, sent } = cursors(store).get(credential.clientId) ?? { tick: latest, sent: 0 };
  if (tick < latest - RETENTION_TICKS) [tick, sent] = [latest - RETENTION_TICKS, 0];

  const fleet = ownRecords(request, terminals);
  const taken: Row[][] = [];
  for (let room = batchSize; tick <= latest && room > 0;) {
    const left = fleet.flatMap((terminal) => rowsAt(store, terminal, tick)).slice(sent);
    taken.push(left.slice(0, room));
    [tick, sent] = left.length > room ? [tick, sent + room] : [tick + 1, 0];
    room -= left.length;
  }
  cursors(store).put(credential.clientId, { tick, sent });
  return taken.flat();
}

function present(rows: Row[], isOdd: boolean, random: Random) {
  const arrange = ([type = '', ...rest]: string[]) =>
    isOdd ? [type, ...random.shuffled([...rest, 'AddedLater'])] : [type, ...rest];
  const columns = { u: arrange(COLUMNS.u), r: arrange(COLUMNS.r), i: arrange(COLUMNS.i) };
  const isBlanked = (column: string) =>
    isOdd && /Throughput|Latency/.test(column) && random.next() < 0.2;
  const values = random
    .shuffled(rows)
    .map((row) =>
      columns[row.DeviceType].map((name) => (isBlanked(name) ? null : (row[name] ?? null))),
    );

  const named = Object.entries(columns).map(([type, names]) => [
    type,
    names.map((name) => (isOdd && name === 'ActiveAlerts' ? 'ActiveAlert' : name)),
  ]);
  const alertNames = Object.entries(TERMINAL_ALERT_CODES).map(([name, code]) => [code, name]);
  return {
    data: {
      columnNamesByDeviceType: Object.fromEntries(named),
      values: isOdd ? [['z', 1, 'a-later-device-type'], ...values] : values,
    },
    metadata: {
      enums: {
        DeviceType: DEVICE_TYPES,
        AlertsByDeviceType: { u: Object.fromEntries(alertNames), r: {} },
      },
    },
  };
}

const querySchema = z.object({ userTerminalIds: z.array(z.string()).default([]) });

export const streamEndpoints: Endpoints = {
  /** Leaves the cursor alone. It has none of the readings, all of which Starlink may leave out. */
  'POST /telemetry/query'(request) {
    const timestamp = new Date(request.now()).toISOString();
    const latest = querySchema.parse(request.body ?? {}).userTerminalIds.map((id) => {
      const { userTerminalId } = ownRecord(request, terminals, id);
      return [userTerminalId, { userTerminalId, timestamp }];
    });
    return ok({ userTerminals: Object.fromEntries(latest) });
  },

  async 'POST /telemetry/stream'(request) {
    const { faults, signal } = request;
    const { batchSize, maxLingerMs } = requestSchema.parse(request.body ?? {});
    const take = () => (faults.streamStalled ? [] : takeRows(request, batchSize));
    let rows = take();
    const untilNextTick = PERIOD_MS - (request.now() % PERIOD_MS) + 5;
    if (rows.length === 0 && maxLingerMs > 0) {
      await sleep(Math.min(maxLingerMs, untilNextTick), undefined, { signal });
      rows = take();
    }
    const body = present(rows, faults.oddStream, new Random(request.now()));
    return { status: 200, body, rewrite: withExactCellIds };
  },
};
