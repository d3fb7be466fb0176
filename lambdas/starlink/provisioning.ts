import { normaliseDeviceId } from '#shared/fleet/ids';
import type { StarlinkClient } from './client';
import {
  fetchTerminals,
  linePath,
  starlinkAddressSchema,
  starlinkLineSchema,
} from './fleet-resources';
import type { StarlinkTerminal } from './fleet-resources';

export interface DataBlock {
  productId: string;
  count: number;
}

/** A line on a block plan has blocks of its own or a pool, never both. */
export interface LineDataOrder {
  recurringDataBlocks?: DataBlock[];
  dataPoolId?: string;
}

export interface AddressInput {
  addressLines: string[];
  formattedAddress: string;
  latitude: number;
  longitude: number;
  locality?: string;
  /** Free text that can be searched for, so a retry can find the address that it made. */
  metadata?: string;
}

const segment = encodeURIComponent;

export function createAddress(starlink: StarlinkClient, body: AddressInput) {
  return starlink.content({ method: 'POST', path: '/addresses', body }, starlinkAddressSchema);
}

export function updateAddress(starlink: StarlinkClient, id: string, body: AddressInput) {
  return starlink.send({
    method: 'PUT',
    path: `/addresses/${segment(id)}`,
    body,
    repeatable: true,
  });
}

export async function fetchLinesAt(starlink: StarlinkClient, addressReferenceId: string) {
  const call = { method: 'GET', path: '/service-lines', query: { addressReferenceId } } as const;
  const lines = await starlink.all(call, starlinkLineSchema);
  return lines.filter((line) => line.addressReferenceId === addressReferenceId);
}

/** Billing starts here, and a repeat opens a second line: only a line command sends it. */
export function createLine(
  starlink: StarlinkClient,
  line: { addressReferenceId: string; productReferenceId: string },
  dataBlockProducts?: LineDataOrder,
) {
  const body = { ...line, dataBlockProducts };
  return starlink.content({ method: 'POST', path: '/service-lines', body }, starlinkLineSchema);
}

export function setNickname(starlink: StarlinkClient, serviceLineNumber: string, nickname: string) {
  const path = `${linePath(serviceLineNumber)}/nickname`;
  return starlink.send({ method: 'PUT', path, body: { nickname }, repeatable: true });
}

/** On a cancelled line this resumes service. It spends money: only a line command sends it. */
export function setProduct(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  body: LineDataOrder & { productReferenceId: string; delayUpdate?: boolean },
) {
  return starlink.send({ method: 'PUT', path: `${linePath(serviceLineNumber)}/product`, body });
}

export function cancelLine(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  query: { endNow: boolean; reasonForCancellation?: string },
) {
  return starlink.send({ method: 'DELETE', path: linePath(serviceLineNumber), query });
}

/** The account's terminal with exactly this id, kit serial or dish serial. Starlink's search matches parts. */
export async function findTerminal(
  starlink: StarlinkClient,
  deviceId: string,
): Promise<StarlinkTerminal | null> {
  const wanted = normaliseDeviceId(deviceId);
  const found = await fetchTerminals(starlink, { searchString: starlinkDeviceId(deviceId) });
  const isWanted = (id: string | null) => id !== null && normaliseDeviceId(id) === wanted;
  return (
    found.find((each) =>
      [each.userTerminalId, each.kitSerialNumber, each.dishSerialNumber].some(isWanted),
    ) ?? null
  );
}

/** What a person typed, as Starlink writes it: a terminal id bare and in lower case, a serial in upper. */
export function starlinkDeviceId(typed: string): string {
  const bare = normaliseDeviceId(typed);
  return /^[\da-f]+(-[\da-f]+)+$/.test(bare) ? bare : typed.replace(/\s+/g, '').toUpperCase();
}

/** Adds a kit to the account. It starts no service and returns no id. */
export function adoptTerminal(starlink: StarlinkClient, deviceId: string) {
  const body = { deviceId: starlinkDeviceId(deviceId) };
  return starlink.send({ method: 'POST', path: '/user-terminals', body });
}

/** Frees a kit for any other account to add. It must be off its line first. */
export function releaseTerminal(starlink: StarlinkClient, terminalId: string) {
  return starlink.send({ method: 'DELETE', path: `/user-terminals/${segment(terminalId)}` });
}

export function attachTerminal(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  deviceId: string,
) {
  const path = `${linePath(serviceLineNumber)}/user-terminals`;
  return starlink.send({ method: 'POST', path, body: { deviceId } });
}

export function detachTerminal(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  terminalId: string,
) {
  const path = `${linePath(serviceLineNumber)}/user-terminals/${segment(terminalId)}`;
  return starlink.send({ method: 'DELETE', path });
}

export function setPublicIp(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  publicIp: boolean,
) {
  const path = `${linePath(serviceLineNumber)}/public-ip`;
  return starlink.send({ method: 'PUT', path, body: { publicIp }, repeatable: true });
}

export function rebootDevice(starlink: StarlinkClient, kind: 'terminal' | 'router', id: string) {
  const resource = kind === 'terminal' ? 'user-terminals' : 'routers';
  return starlink.send({ method: 'POST', path: `/${resource}/${segment(id)}/reboot` });
}
