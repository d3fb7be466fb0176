import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';
import { findRequest, requestUnchangedCheck } from './request-store';

const claims = defineEntity({
  name: 'Claim on a kit',
  pk: 'KIT_CLAIM#{terminalId}',
  sk: 'CLAIM',
  schema: z.object({ requestId: z.string() }),
  bound: 'One request id',
});

/**
 * The last other activation that claimed a terminal, and the writes that take it over. They fail if
 * the claim or that request has changed since, so the caller's verdict on it cannot be stale.
 */
export async function readKitClaim(terminalId: string, requestId: string) {
  const key = { terminalId: normaliseDeviceId(terminalId) };
  const claim = await claims.get(key);
  const holder = claim && claim.requestId !== requestId ? await findRequest(claim.requestId) : null;
  const guard = claim
    ? { condition: '#requestId = :requestId', values: claim }
    : { condition: IS_NEW };
  const take = claims.toPut({ ...key, requestId }, guard);
  return { holder, writes: holder ? [take, requestUnchangedCheck(holder)] : [take] };
}
