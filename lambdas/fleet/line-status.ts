import type { LineDetail } from '#shared/fleet/contracts';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { deviceStatus, lineStatus, type Verdict } from '#shared/fleet/status';
import { toIso } from '#shared/time/durations';
import { readStatusVector, type StatusVector } from '../telemetry/status-store';
import type { Line } from './line';

/** The status rule, applied to lines as of one moment. */
export class StatusBoard {
  private constructor(
    private readonly vectors: Map<string, StatusVector | null>,
    private readonly now: number,
  ) {}

  static async load(lines: Line[]): Promise<StatusBoard> {
    const accounts = [...new Set(lines.map((line) => line.accountNumber))];
    const vectors = await Promise.all(
      accounts.map(async (each) => [each, await readStatusVector(each)] as const),
    );
    return new StatusBoard(new Map(vectors), Date.now());
  }

  private ofSlot(line: Line, slot: number) {
    const vector = this.vectors.get(line.accountNumber) ?? null;
    const sighting = vector?.sightings[line.index]?.[slot];
    return { sighting, verdict: deviceStatus(sighting, vector, this.now) };
  }

  ofLine(line: Line): Verdict {
    const verdicts: Record<'terminal' | 'router', Verdict[]> = { terminal: [], router: [] };
    line.links.forEach((link, slot) => {
      if (link.to === null) verdicts[link.kind].push(this.ofSlot(line, slot).verdict);
    });
    return lineStatus(verdicts.terminal, verdicts.router);
  }

  /** A sighting from before `visibleFrom` was another client's, and is left out. */
  ofDevice(line: Line, id: string, visibleFrom = 0) {
    const deviceId = normaliseDeviceId(id);
    const slot = line.links.findLastIndex((link) => link.deviceId === deviceId);
    const { sighting: newest, verdict } = this.ofSlot(line, slot);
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
      lastSeenAt: sightings.sort().at(-1) ?? null,
      kitSerials: terminals.flatMap((terminal) => terminal.kitSerial ?? []),
      terminalStatuses: terminals.map((terminal) => terminal.status),
      routerStatuses: routers.map((router) => router.status),
      terminals,
    };
  }
}
