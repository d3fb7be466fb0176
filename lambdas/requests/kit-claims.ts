import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { IS_NEW, mainTable } from '../platform/tables';
import { findRequest, requestUnchangedCheck } from './request-store';

/**
 * The last other activation that claimed a terminal, and the writes that take it over. They fail if
 * the claim or that request has changed since, so the caller's verdict on it cannot be stale.
 */
export async function readKitClaim(terminalId: string, requestId: string) {
  const key = { pk: `KIT_CLAIM#${normaliseDeviceId(terminalId)}`, sk: 'CLAIM' };
  const claim = await mainTable.get(key, z.object({ requestId: z.string() }));
  const holder = claim && claim.requestId !== requestId ? await findRequest(claim.requestId) : null;
  const guard = claim
    ? { condition: '#requestId = :requestId', values: claim }
    : { condition: IS_NEW };
  const take = mainTable.toPut({ ...key, requestId }, guard);
  return { holder, writes: holder ? [take, requestUnchangedCheck(holder)] : [take] };
}
