import { normaliseDeviceId } from '#shared/fleet/ids';
import type { StarlinkAddress, StarlinkLine, StarlinkTerminal } from '../starlink/fleet-resources';
import { slotFor } from './history-limits';
import type { DeviceLink, Line, Terminal } from './line';

/** What Starlink said about one line. Whatever it left out keeps its stored value. */
export interface Observation {
  at: number;
  line?: StarlinkLine;
  address?: StarlinkAddress;
  terminals: StarlinkTerminal[];
  /** Whether Starlink said that a terminal is elsewhere, as opposed to not mentioning it. */
  hasLeft(deviceId: string): boolean;
}

export function blankLine(accountNumber: string, serviceLineNumber: string, index: number): Line {
  return {
    serviceLineNumber,
    accountNumber,
    index,
    version: 0,
    observedAt: 0,
    nickname: null,
    active: true,
    productId: null,
    delayedProductId: null,
    optInProductId: null,
    publicIp: false,
    startDate: null,
    endDate: null,
    pauses: [],
    addressReferenceId: null,
    address: null,
    latitude: null,
    longitude: null,
    terminals: [],
    links: [],
    clientId: null,
    assignments: [],
  };
}

function placeOf({ formattedAddress, latitude, longitude }: StarlinkAddress) {
  const isReal =
    latitude !== null &&
    longitude !== null &&
    Math.abs(latitude) <= 90 &&
    Math.abs(longitude) <= 180 &&
    (latitude !== 0 || longitude !== 0);
  return {
    address: formattedAddress,
    latitude: isReal ? latitude : null,
    longitude: isReal ? longitude : null,
  };
}

function sortedById<Device>(devices: Device[], idOf: (device: Device) => string): Device[] {
  const unique = new Map(devices.map((device) => [normaliseDeviceId(idOf(device)), device]));
  return [...unique].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, device]) => device);
}

function mergeTerminals(stored: Terminal[], observation: Observation): Terminal[] {
  const storedById = new Map(stored.map((each) => [normaliseDeviceId(each.terminalId), each]));
  const kept = [...storedById].filter(([id]) => !observation.hasLeft(id)).map(([, each]) => each);
  const listed = observation.terminals.map((terminal) => ({
    terminalId: terminal.userTerminalId,
    nickname: terminal.nickname,
    kitSerial: terminal.kitSerialNumber,
    dishSerial: terminal.dishSerialNumber,
    routers: terminal.routers
      ? sortedById(terminal.routers, (router) => router.routerId)
      : (storedById.get(normaliseDeviceId(terminal.userTerminalId))?.routers ?? []),
  }));
  return sortedById([...kept, ...listed], (terminal) => terminal.terminalId);
}

function mergeLinks(stored: DeviceLink[], terminals: Terminal[], at: number): DeviceLink[] {
  const present = new Map<string, DeviceLink['kind']>();
  for (const terminal of terminals) {
    present.set(normaliseDeviceId(terminal.terminalId), 'terminal');
    for (const router of terminal.routers)
      present.set(normaliseDeviceId(router.routerId), 'router');
  }
  const links = stored.map((link) =>
    link.to === null && !present.has(link.deviceId) ? { ...link, to: at } : link,
  );
  for (const [deviceId, kind] of present) {
    const isLinked = links.some((link) => link.deviceId === deviceId && link.to === null);
    if (isLinked) continue;
    const link = { deviceId, kind, from: at, to: null };
    links[slotFor(links, link)] = link;
  }
  return links;
}

function mergePauses(stored: Line, line: StarlinkLine, at: number): Line['pauses'] {
  if (stored.active || !stored.endDate) return stored.pauses;
  const from = Date.parse(stored.endDate);
  // A later end date means that it was resumed and ended again since it was last seen.
  const to = line.active ? at : Math.min(at, Date.parse(line.endDate ?? ''));
  return to > from ? [...stored.pauses, { from, to }] : stored.pauses;
}

/** The line with Starlink's facts applied. It equals `stored` where nothing changed. */
export function mergeLine(stored: Line, observation: Observation): Line {
  if (observation.at < stored.observedAt) return stored;
  const { line, address } = observation;
  const terminals = mergeTerminals(stored.terminals, observation);
  return {
    ...stored,
    ...(line && {
      nickname: line.nickname,
      active: line.active,
      productId: line.productReferenceId,
      delayedProductId: line.delayedProductId,
      optInProductId: line.optInProductId,
      publicIp: line.publicIp,
      startDate: line.startDate,
      endDate: line.endDate,
      pauses: mergePauses(stored, line, observation.at),
      addressReferenceId: line.addressReferenceId,
    }),
    ...(address && placeOf(address)),
    terminals,
    links: mergeLinks(stored.links, terminals, observation.at),
  };
}
