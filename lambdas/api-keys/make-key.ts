import type * as z from 'zod';
import { isStaff } from '#shared/access/permissions';
import {
  actingOn,
  outOfReach,
  requireUser,
  seesClient,
  type Principal,
} from '#shared/access/principal';
import { usefulScopes, type Scope } from '#shared/access/scopes';
import { DEFAULT_KEY_DAYS, type createApiKey } from '#shared/api-keys/contracts';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { DAY, toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit } from '../platform/dynamo';
import { IS_NEW } from '../platform/tables';
import { apiKeys, hasExpired, keysHeldBy, pointerWrites, type StoredKey } from './key-store';
import { newSecret } from './secret';

const MAX_KEYS_OF_A_MAKER = 20;

export function keyAudit(verb: 'created' | 'revoked', key: StoredKey, caller: Principal) {
  const { name, scopes, clientId, makerName, expiresAt, callsPerMinute } = key;
  const terms = { name, scopes, clientId, makerName, expiresAt, callsPerMinute };
  return auditWrite({
    actor: actorOf(actingOn(caller, key)),
    action: `api_key.${verb}`,
    subject: { type: 'api_key', id: key.keyId },
    [verb === 'created' ? 'after' : 'before']: terms,
  });
}

function checkReach(caller: Principal, clientId: string | null, scopes: Scope[]): void {
  if (!seesClient(caller, clientId)) {
    if (clientId === null) throw invalidField('clientId', 'Choose the client that the key is for');
    throw outOfReach(caller, clientId, 'Client');
  }
  const useful = usefulScopes(requireUser(caller), clientId);
  const beyond = scopes.filter((scope) => !useful.includes(scope));
  if (beyond.length === 0) return;
  const whose = clientId === null ? 'Your key' : 'Your key for a client';
  const message = `${whose} cannot have the scope ${beyond.join(' or ')}`;
  throw new ApiError(403, 'forbidden', message, { scopes: message });
}

function expiryOf(given: string | null | undefined): string | null {
  if (given === null) return null;
  const at = given ? Date.parse(given) : Date.now() + DEFAULT_KEY_DAYS * DAY;
  if (at <= Date.now()) throw invalidField('expiresAt', 'The expiry must be in the future');
  return toIso(at);
}

export async function makeKey(input: z.output<typeof createApiKey.input>, caller: Principal) {
  const maker = requireUser(caller);
  const { name, clientId = null, callsPerMinute } = input;
  const scopes = [...new Set(input.scopes)];
  checkReach(caller, clientId, scopes);
  const expiresAt = expiryOf(input.expiresAt);
  const held = (await keysHeldBy([maker.userId])).filter((key) => !hasExpired(key));
  if (held.length >= MAX_KEYS_OF_A_MAKER) {
    throw conflict(`You have ${MAX_KEYS_OF_A_MAKER} keys. Revoke one first.`);
  }

  const { keyId, secret, secretHash } = newSecret();
  const key: StoredKey = {
    keyId,
    secretHash,
    name,
    scopes,
    clientId,
    makerId: maker.userId,
    makerName: caller.name,
    isClientsOwn: !isStaff(maker.role),
    callsPerMinute,
    createdAt: toIso(Date.now()),
    expiresAt,
    lastUsedAt: null,
  };
  await commit([
    apiKeys.toPut(key, { condition: IS_NEW }),
    ...pointerWrites(key),
    ...(clientId === null ? [] : [clientExistsCheck(clientId)]),
    keyAudit('created', key, caller),
  ]);
  return { key, secret };
}
