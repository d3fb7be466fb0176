import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { STORED_COLUMNS } from '#shared/telemetry/stored-columns';

/** What the portal takes from one row of the stream. Any value may be missing. */
export interface StreamRow {
  kind: 'terminal' | 'router' | 'ip';
  deviceId: string;
  /** Epoch milliseconds. Nanoseconds exceed what JavaScript and the DynamoDB SDK hold exactly. */
  at: number;
  /** In the order of `STORED_COLUMNS`. Missing ones are NaN, which keeps the array compact. */
  values: number[];
  alerts: readonly string[];
  uptime: number | null;
  softwareVersion: string | null;
  isRepeater: boolean | null;
  isBypassed: boolean | null;
  hops: number | null;
  /** A terminal's H3 cell, as `JSON.parse` rounds it. `restoreCellId` gives the exact id. */
  cell: number | null;
  /** A router's terminal, as Starlink writes it. */
  dishId: string | null;
  addresses: Record<'ipv4' | 'ipv6Ue' | 'ipv6Cpe', string[]> | null;
}

const NO_ALERTS: readonly string[] = [];
const addressesSchema = z.array(z.string()).catch([]);

const text = (cell: unknown) => (typeof cell === 'string' ? cell : null);
const flag = (cell: unknown) => (typeof cell === 'boolean' ? cell : null);
const number = (cell: unknown) => (typeof cell === 'number' && Number.isFinite(cell) ? cell : null);
const addresses = (cell: unknown) => addressesSchema.parse(cell).toSorted();

/** The stream sends a number. Starlink's other calls write a cell in hex, so text is read too. */
function cellInText(cell: unknown): number | null {
  if (typeof cell !== 'string') return null;
  return number(Number(cell.endsWith('f') ? `0x${cell}` : cell));
}

/** Column positions and alert names hold for one device type in one reply only. */
export function rowReader(
  kind: StreamRow['kind'],
  columns: string[],
  alertNames: Record<string, string>,
): (cells: unknown[]) => StreamRow {
  // An absent column is placed past the row's end, where reading is quick, unlike at -1.
  const position = (...names: string[]) => {
    const found = columns.findIndex((column) => names.includes(column));
    return found < 0 ? 2 ** 20 : found;
  };
  const isRouter = kind === 'router';
  const measured = kind === 'ip' ? [] : STORED_COLUMNS[kind].map(({ column }) => position(column));
  const at = {
    id: position('DeviceId'),
    time: position('UtcTimestampNs'),
    // Starlink's replies have the first name, and its documentation the second.
    alerts: position('ActiveAlerts', 'ActiveAlert'),
    uptime: position(isRouter ? 'WifiUptimeS' : 'Uptime'),
    version: position(isRouter ? 'WifiSoftwareVersion' : 'RunningSoftwareVersion'),
    repeater: position('WifiIsRepeater'),
    bypassed: position('WifiIsBypassed'),
    hops: position('WifiHopsFromController'),
    cell: position('H3CellId'),
    dish: position('DishId'),
    ipv4: position('Ipv4'),
    ipv6Ue: position('Ipv6Ue'),
    ipv6Cpe: position('Ipv6Cpe'),
  };
  const nameByCode = new Map(Object.entries(alertNames));
  const alertsOf = (codes: unknown) => {
    if (!Array.isArray(codes) || codes.length === 0) return NO_ALERTS;
    const written = codes.map((code) => text(code) ?? JSON.stringify(code));
    return written.map((code) => nameByCode.get(code) ?? `alert_${code}`).sort();
  };

  return (cells) => ({
    kind,
    deviceId: normaliseDeviceId(text(cells[at.id]) ?? ''),
    at: Math.round((number(cells[at.time]) ?? Number(text(cells[at.time]))) / 1e6),
    values: measured.map((column) => number(cells[column]) ?? NaN),
    alerts: alertsOf(cells[at.alerts]),
    uptime: number(cells[at.uptime]),
    softwareVersion: text(cells[at.version])?.slice(0, 100) ?? null,
    isRepeater: flag(cells[at.repeater]),
    isBypassed: flag(cells[at.bypassed]),
    hops: number(cells[at.hops]),
    cell: number(cells[at.cell]) ?? cellInText(cells[at.cell]),
    dishId: text(cells[at.dish]),
    addresses:
      kind === 'ip'
        ? {
            ipv4: addresses(cells[at.ipv4]),
            ipv6Ue: addresses(cells[at.ipv6Ue]),
            ipv6Cpe: addresses(cells[at.ipv6Cpe]),
          }
        : null,
  });
}
