import { normaliseDeviceId } from '#shared/fleet/ids';
import type { LatestTelemetry } from '#shared/telemetry/contracts';
import { SECOND, toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { BLOCK_RETENTION, blockOf, readBlocks } from './block-store';
import { byMetric } from './cells';
import { readLastReadings, type LastReading } from './roll-up-store';
import { readSlowValues } from './slow-values';
import { readStatusVector } from './status-store';

const NO_ADDRESSES = { ipv4: [], ipv6Ue: [], ipv6Cpe: [] };

/** A reading arrives after it is taken, nearly always within a few reads. */
async function findInBlocks(
  line: Line,
  slot: number,
  at: number,
): Promise<LastReading | undefined> {
  if (Date.now() - at > BLOCK_RETENTION) return undefined;
  const span = { from: at, pageSize: 4 };
  for await (const { readings } of readBlocks(line.accountNumber, blockOf(line.index), span)) {
    const found = readings.find(
      (reading) => reading.lineIndex === line.index && reading.slot === slot && reading.at === at,
    );
    if (found) return found;
  }
  return undefined;
}

/** A device whose newest reading is from before `visibleFrom` shows nothing. */
export async function readLatest(line: Line, visibleFrom: number): Promise<LatestTelemetry> {
  const [vector, slowValues, lastReadings] = await Promise.all([
    readStatusVector(line.accountNumber),
    readSlowValues(line),
    readLastReadings(line),
  ]);

  const newestOf = async (id: string) => {
    const slot = line.links.findLastIndex((link) => link.deviceId === normaliseDeviceId(id));
    const sighting = vector?.sightings[line.index]?.[slot];
    if (!sighting || sighting.at < visibleFrom) return null;
    const { at } = sighting;
    const stored =
      lastReadings.find((last) => last.slot === slot && last.at === at) ??
      (await findInBlocks(line, slot, at));
    const slow = slowValues[slot] ?? {};
    const common = {
      at: toIso(at),
      uptimeSeconds: slow.bootedAt === undefined ? null : Math.max(0, at - slow.bootedAt) / SECOND,
      softwareVersion: slow.softwareVersion ?? null,
      alerts: [...sighting.alerts],
    };
    return { common, slow, values: stored?.values ?? [] };
  };

  const terminalOf = async ({ terminalId }: { terminalId: string }) => {
    const newest = await newestOf(terminalId);
    // Starlink reports public addresses only, and may never say that a line has lost its own.
    const ip = newest?.slow.ip && { ...newest.slow.ip, ...(!line.publicIp && NO_ADDRESSES) };
    return {
      terminalId,
      reading: newest && { ...newest.common, ...byMetric(newest.values) },
      addresses: ip ? { ...ip, since: toIso(Math.max(ip.at, visibleFrom)) } : null,
    };
  };

  const routerOf = async ({ routerId }: { routerId: string }) => {
    const newest = await newestOf(routerId);
    const reading = newest && {
      ...newest.common,
      clients: newest.values[0] ?? null,
      clients2Ghz: newest.values[1] ?? null,
      clients5Ghz: newest.values[2] ?? null,
      clientsEthernet: newest.values[3] ?? null,
      isRepeater: newest.slow.isRepeater ?? null,
      isBypassed: newest.slow.isBypassed ?? null,
    };
    return { routerId, reading };
  };

  const [terminals, routers] = await Promise.all([
    Promise.all(line.terminals.map(terminalOf)),
    Promise.all(line.terminals.flatMap((terminal) => terminal.routers).map(routerOf)),
  ]);
  return { terminals, routers };
}
