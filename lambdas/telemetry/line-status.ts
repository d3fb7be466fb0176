import type { LineDetail } from '#shared/fleet/contracts';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { deviceStatus, impairmentOf, type Verdict } from '#shared/fleet/status';
import { toIso } from '#shared/time/durations';
import { readStatusVector, type StatusVector } from './status-store';
import type { Line } from '../lines/line';
import { verdictOf } from './line-verdict';

/** The status rule, applied to lines as of one moment. */
export class StatusBoard {
  private constructor(
    private readonly vectors: Map<string, StatusVector | null>,
    private readonly now: number,
  ) {}

  static async load(lines: Line[]): Promise<StatusBoard> {
    const accounts = new Set<string>();
    for (const line of lines) accounts.add(line.accountNumber);
    const vectors = await Promise.all(
      [...accounts].map(async (each) => [each, await readStatusVector(each)] as const),
    );
    return new StatusBoard(new Map(vectors), Date.now());
  }

  ofLine(line: Line): Verdict {
    return verdictOf(line, this.vectors.get(line.accountNumber) ?? null, this.now);
  }

  /** A sighting from before `visibleFrom` was another client's, and is left out. */
  ofDevice(line: Line, id: string, visibleFrom = 0) {
    const deviceId = normaliseDeviceId(id);
    const slot = line.links.findLastIndex((link) => link.deviceId === deviceId);
    const vector = this.vectors.get(line.accountNumber) ?? null;
    const newest = vector?.sightings[line.index]?.[slot];
    const verdict = deviceStatus(newest, vector, this.now);
    const sighting = newest && newest.at >= visibleFrom ? newest : undefined;
    return {
      status: verdict.status,
      statusReason: verdict.reason,
      lastSeenAt: sighting ? toIso(sighting.at) : null,
      alerts: [...(sighting?.alerts ?? [])],
    };
  }

  /** The line as the API shows it. */
  describe(line: Line, clientName: string | null, visibleFrom = 0): LineDetail {
    const terminals = line.terminals.map((terminal) => ({
      ...terminal,
      ...this.ofDevice(line, terminal.terminalId, visibleFrom),
      routers: terminal.routers.map((each) => ({
        ...each,
        ...this.ofDevice(line, each.routerId, visibleFrom),
      })),
    }));
    const routers = terminals.flatMap((terminal) => terminal.routers);
    const sightings = [...terminals, ...routers].flatMap((device) => device.lastSeenAt ?? []);
    const { status, reason } = this.ofLine(line);
    return {
      ...line,
      clientName,
      status,
      statusReason: reason,
      impairment: impairmentOf(status, terminals),
      lastSeenAt: sightings.sort().at(-1) ?? null,
      kitSerials: terminals.flatMap((terminal) => terminal.kitSerial ?? []),
      terminalStatuses: terminals.map((terminal) => terminal.status),
      routerStatuses: routers.map((router) => router.status),
      terminals,
    };
  }
}
