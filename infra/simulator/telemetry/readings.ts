import { Random, seedOf } from '../random';
import { conditions, lines, type SimCondition, type SimTerminal } from '../records';
import { defineCollection, type Store } from '../store';
import { cellIdOf } from './cell-ids';
import { cellAt } from './journeys';
import { TERMINAL_ALERT_CODES } from './vocabulary';

export const PERIOD_MS = 15_000;
const IP_ROW_TICKS = 20;
const HEALTHY: SimCondition = { silences: [], alerts: [] };
const SOFTWARE = ['2026.10.14.mr70211', '2026.11.02.mr70688', '2026.11.20.cr71034'];

/** When each line's IP policy was last switched. */
export const ipPolicyChanges = defineCollection<{ at: number }>('ip-policy-changes');

/** Values by column name. A column that is left out is sent as null. */
export type Row = { DeviceType: 'u' | 'r' | 'i' } & Record<string, unknown>;

/** Each device reports at its own second within the period that a tick ends. */
function timeOf(seed: number, tick: number): number {
  return tick * PERIOD_MS - (seed % 15) * 1000;
}

/** Seconds since the last silence ended, or since a restart that comes every few weeks. Null while silent. */
function uptimeAt(at: number, seed: number, silences: SimCondition['silences']): number | null {
  if (silences.some(({ from, to }) => from <= at && (to === null || at < to))) return null;
  const sinceSilences = silences.flatMap(({ to }) => (to !== null && to <= at ? [at - to] : []));
  return Math.floor(Math.min((at + seed * 1000) % 2e9, ...sinceSilences) / 1000);
}

/** Mostly idle with rare bursts, and busier by day, like real sites. */
function linkQuality(random: Random, at: number, seed: number, alerts: string[]) {
  const isObstructed = alerts.includes('high_time_obstruction');
  const daylight = 1.3 - Math.cos((((at / 3.6e6 + 1) % 24) / 24) * 2 * Math.PI);
  const wanted = random.next() < 0.15 ? random.next() ** 3 * 40 * daylight : 0;
  // Out of data, a line runs at about 1 Mbps.
  const burst = alerts.includes('data_overage_rate_limited') ? Math.min(wanted, 0.85) : wanted;
  const obstruction = isObstructed
    ? 0.04 + random.next() * 0.03
    : seed % 4
      ? 0
      : random.next() / 130;
  return {
    DownlinkThroughput: 0.06 + random.next() * 0.09 + burst,
    UplinkThroughput: 0.04 + random.next() * 0.1 + burst * random.next() * 0.3,
    PingDropRateAvg: random.next() < (isObstructed ? 0.6 : 0.08) ? random.next() * 0.02 : 0,
    PingLatencyMsAvg: 20 + (seed % 12) + random.int(0, isObstructed ? 70 : 5),
    ObstructionPercentTime: obstruction,
    SignalQuality: isObstructed ? 0.4 + random.next() * 0.3 : 1,
  };
}

function routerRows(store: Store, terminal: SimTerminal, tick: number): Row[] {
  return terminal.routers.flatMap(({ routerId }, hops): Row[] => {
    const seed = seedOf(routerId);
    const at = timeOf(seed, tick);
    const uptime = uptimeAt(at, seed, (conditions(store).get(routerId) ?? HEALTHY).silences);
    if (uptime === null) return [];
    const random = new Random(seed, tick);
    const visitors = new Random(seed, Math.floor(tick / 40));
    const [slow, fast, wired] = [visitors.int(0, 3), visitors.int(0, 6), seed % 2];
    return [
      {
        DeviceType: 'r',
        UtcTimestampNs: at * 1e6 + random.int(0, 999) * 1000,
        DeviceId: `Router-${routerId}`,
        WifiUptimeS: uptime,
        WifiSoftwareVersion: '2026.11.05.mr66120',
        WifiHardwareVersion: 'v3',
        WifiIsRepeater: hops > 0,
        WifiHopsFromController: hops,
        WifiIsBypassed: false,
        InternetPingDropRate: 0,
        InternetPingLatencyMs: 25 + random.next() * 10,
        DishPingLatencyMs: 0.3 + random.next() / 10,
        Clients: slow + fast + wired,
        Clients2Ghz: slow,
        Clients5Ghz: fast,
        ClientsEth: wired,
        WanRxBytes: uptime * 90_000,
        WanTxBytes: uptime * 21_000,
        DishId: `ut${terminal.userTerminalId}`,
        ActiveAlerts: [],
      },
    ];
  });
}

/** Null while the terminal is silent. */
export function dishRowAt(store: Store, terminal: SimTerminal, tick: number) {
  const id = terminal.userTerminalId;
  const seed = seedOf(id);
  const at = timeOf(seed, tick);
  const { silences, alerts } = conditions(store).get(id) ?? HEALTHY;
  const uptime = uptimeAt(at, seed, silences);
  if (uptime === null) return null;

  const line = lines(store).get(terminal.serviceLineNumber ?? '');
  const active = line?.active ? alerts : [...alerts, 'disabled_no_active_service_line'];
  return {
    DeviceType: 'u' as const,
    UtcTimestampNs: at * 1e6,
    DeviceId: `ut${id}`,
    ...linkQuality(new Random(seed, tick), at, seed, alerts),
    Uptime: uptime,
    H3CellId: cellIdOf(cellAt(store, terminal, at)),
    SecondsUntilSwupdateRebootPossible: -1,
    RunningSoftwareVersion: SOFTWARE[seed % SOFTWARE.length],
    ActiveAlerts: active.flatMap((name) => TERMINAL_ALERT_CODES[name] ?? []),
  };
}

function allocationRows(store: Store, terminal: SimTerminal, tick: number): Row[] {
  const number = terminal.serviceLineNumber ?? '';
  const seed = seedOf(terminal.userTerminalId);
  const at = timeOf(seed, tick);
  const changedAt = ipPolicyChanges(store).get(number)?.at ?? 0;
  const hasJustChanged = at > changedAt && at <= changedAt + PERIOD_MS;
  const row: Row = {
    DeviceType: 'i',
    UtcTimestampNs: at * 1e6,
    DeviceId: `ip-ut${terminal.userTerminalId}`,
  };
  // Losing its addresses is reported once, and then no more.
  if (!lines(store).get(number)?.publicIp) {
    return hasJustChanged ? [{ ...row, Ipv4: [], Ipv6Ue: [], Ipv6Cpe: [] }] : [];
  }
  if (!hasJustChanged && (tick + seed) % IP_ROW_TICKS !== 0) return [];

  const network = (seed % 0xfff).toString(16);
  const allocation = {
    ...row,
    Ipv4: [`203.0.113.${1 + (seed % 254)}`],
    Ipv6Ue: [`2001:db8:${network}::/64`],
    Ipv6Cpe: [`2001:db8:${network}:100::/56`],
  };
  // Starlink sends the same allocation more than once.
  return [allocation, allocation];
}

/** What a terminal and its routers report for one tick. The same inputs give the same rows. */
export function rowsAt(store: Store, terminal: SimTerminal, tick: number): Row[] {
  const dish = dishRowAt(store, terminal, tick);
  // A router reaches Starlink through its dish.
  if (!dish) return [];
  return [dish, ...routerRows(store, terminal, tick), ...allocationRows(store, terminal, tick)];
}
