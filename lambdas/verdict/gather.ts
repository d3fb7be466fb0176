import { seesAllClients, type Principal } from '#shared/access/principal';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { DAY, toIso } from '#shared/time/durations';
import { findProduct } from '../catalog/product-store';
import { expectedAt, faultOf, unexpectedParts } from '../downtime/expected';
import { findIncidentOfLine } from '../incidents/views';
import { ordersBetween } from '../line-commands/order-store';
import type { Line } from '../lines/line';
import { visibleFrom } from '../lines/line-access';
import { loadFleet } from '../lines/read-model';
import { listLineSpells } from '../outages/outage-store';
import { isOutage, type Outage } from '../outages/spell';
import { positionsVisibleFrom, readRoamingLines } from '../positions/read-positions';
import { StatusBoard } from '../telemetry/line-status';
import { readSlowValues, type SlowValues } from '../telemetry/slow-values';
import { visibleCycles } from '../usage/cycle-figures';
import { readShard, shardOf } from '../usage/usage-store';
import type { Allowance, Device, Evidence, Neighbours, Router, SentCommand } from './evidence';
import { countNeighbours } from './neighbours';

const COMMANDS_FOR = 7 * DAY;
const MAX_COMMANDS = 20;
const WAKING = { reason: 'It is due back about now', until: null };

/** The line as one viewer may know it. */
interface View {
  line: Line;
  isStaff: boolean;
  from: number;
  now: number;
}

function devicesOf({ line, from }: View, board: StatusBoard, slowValues: SlowValues[]) {
  const slowOf = (id: string) =>
    slowValues[line.links.findLastIndex((link) => link.deviceId === normaliseDeviceId(id))] ?? {};
  const deviceOf = (id: string, name: string): Device => {
    const { status, lastSeenAt, alerts } = board.ofDevice(line, id, from);
    const { bootedAt = null } = slowOf(id);
    return {
      id,
      name,
      status,
      alerts,
      lastSeenAt: lastSeenAt === null ? null : Date.parse(lastSeenAt),
      bootedAt: bootedAt !== null && bootedAt >= from ? bootedAt : null,
    };
  };
  const dishes = line.terminals.map(({ terminalId, nickname, kitSerial }) => {
    const label = nickname ?? kitSerial ?? terminalId;
    return deviceOf(terminalId, line.terminals.length > 1 ? `Dish ${label}` : 'The dish');
  });
  const routers = line.terminals.flatMap(({ terminalId, routers: own }) =>
    own.map(({ routerId }): Router => {
      const { isRepeater, isBypassed = false } = slowOf(routerId);
      const isMesh = isRepeater === true;
      const main = isRepeater === false ? 'The main router' : `Router ${routerId.slice(-8)}`;
      const name = isMesh ? `Mesh router ${routerId.slice(-8)}` : main;
      return { ...deviceOf(routerId, name), dishId: terminalId, isMesh, isBypassed };
    }),
  );
  return { dishes, routers };
}

async function readCommands({ line, isStaff, from, now }: View): Promise<SentCommand[]> {
  const { serviceLineNumber } = line;
  const since = toIso(Math.min(now, Math.max(from, now - COMMANDS_FOR)));
  const commands: SentCommand[] = [];
  for await (const order of ordersBetween({ serviceLineNumber }, [since, toIso(now)])) {
    if (order.outcome === 'refused' || order.outcome === 'unchanged') continue;
    const deviceId = order.change.after?.routerId ?? order.change.after?.terminalId;
    commands.push({
      type: order.type,
      at: Date.parse(order.orderedAt),
      deviceId: typeof deviceId === 'string' ? deviceId : null,
      isConfirmed: order.outcome === 'done',
      by: isStaff ? order.actor.name : null,
    });
    if (commands.length === MAX_COMMANDS) break;
  }
  return commands;
}

async function readAllowance({ line, from, now }: View): Promise<Allowance | null> {
  const { entries } = await readShard(line.accountNumber, shardOf(line));
  const entry = entries.get(line.serviceLineNumber);
  if (!entry?.newest) return null;
  const viewpoint = { now, syncedAt: entry.observedAt, hasEnded: !line.active };
  const [cycle] = visibleCycles([entry.newest], viewpoint, from);
  if (!cycle?.isCurrent) return null;
  const { usedPercent: percent, priorityGb: gb, allowanceGb: ofGb } = cycle;
  return {
    used: percent === null || ofGb === null ? null : { percent, gb, ofGb },
    endsAt: Date.parse(cycle.endDate),
    // The line's own record changes with the command, and the usage only at the next sync.
    isOptedIn: line.optInProductId !== null,
    sharesPool: entry.plan?.sharesPool ?? false,
  };
}

async function countRecentOutages({ line, from, now }: View): Promise<number> {
  const since = Math.max(from, now - DAY);
  const spells = await listLineSpells(line, since, now);
  const wasUnexpected = ({ kind, start, end }: Outage) =>
    end !== null &&
    unexpectedParts(line, { kind, start, end }, { from: start, to: end }).length > 0;
  return spells.filter(isOutage).filter((each) => each.start >= since && wasUnexpected(each))
    .length;
}

/** A client's line is compared with that client's own lines, and no others. */
async function readNeighbours(
  view: View,
  caller: Principal,
  dishes: Device[],
): Promise<Neighbours> {
  const { line, isStaff } = view;
  const fleet = await loadFleet();
  const { lines } = fleet;
  const roaming = await readRoamingLines(fleet, (each) => positionsVisibleFrom(caller, each));
  const stoppedAt = Math.max(0, ...dishes.map((dish) => dish.lastSeenAt ?? 0));
  return countNeighbours(line, stoppedAt, {
    candidates: isStaff ? lines : lines.filter(({ clientId }) => clientId === line.clientId),
    reportedPlaces: new Map(roaming.map((each) => [each.line.serviceLineNumber, each.place.stay])),
    visibleFromOf: (other) => visibleFrom(caller, other),
  });
}

/** What the line's hours and the open incidents say of a silence. */
async function readSilence(
  { line, from, now }: View,
  caller: Principal,
  isSilent: boolean,
  dishes: Device[],
): Promise<Pick<Evidence, 'incident' | 'expectedDowntime' | 'dueBackAt'>> {
  const nothing = { incident: null, expectedDowntime: null, dueBackAt: null };
  if (!isSilent) return nothing;
  const lastSeenAt = Math.max(0, ...dishes.map((dish) => dish.lastSeenAt ?? 0));
  if (lastSeenAt === 0) return { ...nothing, expectedDowntime: expectedAt(line, now) };
  const fault = faultOf(line, { kind: 'offline', start: lastSeenAt }, now);
  if (!fault) return { ...nothing, expectedDowntime: expectedAt(line, now) ?? WAKING };
  return {
    ...nothing,
    incident: await findIncidentOfLine(line, lastSeenAt, caller),
    dueBackAt: fault.isOverdue && fault.since >= from ? fault.since : null,
  };
}

function suspensionOf({
  line: { suspension, clientId },
  isStaff,
  from,
}: View): Evidence['suspension'] {
  if (!suspension) return null;
  const { at, isRestoring, problem } = suspension;
  if (isStaff) return { at, isRestoring, problem };
  return suspension.clientId === clientId && at >= from ? { at, isRestoring, problem: null } : null;
}

/** Stored data only: a verdict costs no call to Starlink. */
export async function gatherEvidence(line: Line, caller: Principal): Promise<Evidence> {
  const isStaff = seesAllClients(caller);
  const view = { line, isStaff, from: visibleFrom(caller, line), now: Date.now() };
  const [board, slowValues, commands, allowance, recentOutages, product] = await Promise.all([
    StatusBoard.load([line]),
    readSlowValues(line),
    readCommands(view),
    readAllowance(view),
    countRecentOutages(view),
    line.productId ? findProduct(line.accountNumber, line.productId) : null,
  ]);
  const { status, reason } = board.ofLine(line);
  const { dishes, routers } = devicesOf(view, board, slowValues);
  const isSilent = status === 'offline' && line.active && dishes.length > 0;
  const endedAt = Date.parse(line.endDate ?? '');
  return {
    now: view.now,
    isStaff,
    status,
    statusReason: reason,
    isActive: line.active,
    endedAt: endedAt >= view.from ? endedAt : null,
    suspension: suspensionOf(view),
    dishes,
    routers,
    commands,
    neighbours: isSilent ? await readNeighbours(view, caller, dishes) : { up: 0, stoppedToo: 0 },
    allowance,
    canTopUp: Boolean(product?.topUp),
    recentOutages,
    ...(await readSilence(view, caller, isSilent, dishes)),
  };
}
