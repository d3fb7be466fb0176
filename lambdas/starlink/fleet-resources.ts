import * as z from 'zod';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { DAY } from '#shared/time/durations';
import type { StarlinkClient } from './client';
import type { StarlinkCall } from './transport';

/** Starlink leaves fields out, or sends null or '', whatever its schema says. */
export const optionalText = z
  .string()
  .nullish()
  .catch(null)
  .transform((text) => text?.trim() || null);

const optionalNumber = z.number().nullable().catch(null);
const id = z.string().trim().min(1);

const accountSchema = z.object({
  accountNumber: id.toUpperCase(),
  accountName: optionalText,
  regionCode: optionalText,
  activeSuspensions: z.array(z.string()).catch([]),
});

export const starlinkAddressSchema = z.object({
  addressReferenceId: id,
  formattedAddress: optionalText,
  latitude: optionalNumber,
  longitude: optionalNumber,
});
export type StarlinkAddress = z.infer<typeof starlinkAddressSchema>;

export const starlinkLineSchema = z
  .object({
    serviceLineNumber: id.overwrite(normaliseLineNumber),
    addressReferenceId: optionalText,
    nickname: optionalText,
    productReferenceId: optionalText,
    delayedProductId: optionalText,
    optInProductId: optionalText,
    startDate: optionalText,
    endDate: optionalText,
    publicIp: z.boolean().catch(false),
    active: z.boolean().catch(true),
  })
  .overwrite((line) => {
    // Resuming may leave the old end date in place. Kept, it would make a billed line look cancelled.
    const isLeftOver = line.active && Date.parse(line.endDate ?? '') < Date.now() - DAY;
    return isLeftOver ? { ...line, endDate: null } : line;
  });
export type StarlinkLine = z.infer<typeof starlinkLineSchema>;

type Service = Pick<StarlinkLine, 'active' | 'endDate'>;

export function isInService({ active, endDate }: Service): boolean {
  return active && endDate === null;
}

/**
 * A cancelled line can stay active until its end date. For a day after that date an active line is
 * neither this nor in service: it may be about to stop, or have just been resumed.
 */
export function isCancelled({ active, endDate }: Service): boolean {
  return !active || Date.parse(endDate ?? '') > Date.now();
}

const starlinkRouterSchema = z.object({
  routerId: id,
  nickname: optionalText,
  configId: optionalText,
});

export const starlinkTerminalSchema = z.object({
  userTerminalId: id,
  nickname: optionalText,
  kitSerialNumber: optionalText,
  dishSerialNumber: optionalText,
  serviceLineNumber: optionalText.transform((number) => number && normaliseLineNumber(number)),
  /** Null where the list is missing or unreadable, which says nothing about the routers. */
  routers: z.array(starlinkRouterSchema).nullable().catch(null),
});
export type StarlinkTerminal = z.infer<typeof starlinkTerminalSchema>;

export function fetchAccount(starlink: StarlinkClient) {
  return starlink.content({ method: 'GET', path: '/account' }, accountSchema);
}

export function linePath(serviceLineNumber: string): string {
  return `/service-lines/${encodeURIComponent(serviceLineNumber)}`;
}

export function fetchLine(starlink: StarlinkClient, serviceLineNumber: string) {
  return starlink.content({ method: 'GET', path: linePath(serviceLineNumber) }, starlinkLineSchema);
}

export function fetchAddress(starlink: StarlinkClient, addressReferenceId: string) {
  const path = `/addresses/${encodeURIComponent(addressReferenceId)}`;
  return starlink.content({ method: 'GET', path }, starlinkAddressSchema);
}

export function fetchTerminals(starlink: StarlinkClient, query: StarlinkCall['query']) {
  return starlink.all({ method: 'GET', path: '/user-terminals', query }, starlinkTerminalSchema);
}
