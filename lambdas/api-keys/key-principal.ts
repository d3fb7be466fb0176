import { keyPrincipal, may, type Principal } from '#shared/access/principal';
import { mayHoldKey } from '#shared/access/scopes';
import { ApiError, TooManyCalls } from '#shared/api/errors';
import { MINUTE, SECOND } from '#shared/time/durations';
import { findProfile } from '../users/profile-store';
import { countCall, findLiveKey, type StoredKey } from './key-store';

/** Null while the key's maker may not have it. */
export async function principalOfKey(key: StoredKey): Promise<Principal | null> {
  const maker = await findProfile(key.makerId);
  return maker && mayHoldKey(maker, key.clientId) ? keyPrincipal(key, maker) : null;
}

/** For work that a key started and that goes on without a request. */
export async function findKeyPrincipal(keyId: string): Promise<Principal | null> {
  const key = await findLiveKey(keyId);
  return key && principalOfKey(key);
}

/** A webhook is stored with this, so that it depends on the key that saved it last, if one did. */
export function savedBy(caller: Principal): { keyId: string | undefined } {
  return { keyId: caller.kind === 'key' ? caller.keyId : undefined };
}

/** Whether a webhook's key has lost the right to have one. It is then sent nothing. */
export async function hasLostItsKey({ keyId }: { keyId?: string }): Promise<boolean> {
  if (!keyId) return false;
  const principal = await findKeyPrincipal(keyId);
  return !principal || !may(principal, 'system:manage');
}

export const KEY_LOST = 'Its API key is revoked, expired or suspended. Save the webhook to keep it';

/** Counts a request against the key's limit, and gives its rights as they are now. */
export async function admitKey(keyId: string): Promise<Principal> {
  const key = await findLiveKey(keyId);
  if (!key) throw new ApiError(401, 'unauthenticated', 'This key is revoked or has expired');
  const now = Date.now();
  const [calls, principal] = await Promise.all([countCall(keyId, now), principalOfKey(key)]);
  if (calls > key.callsPerMinute) {
    const seconds = Math.ceil((MINUTE - (now % MINUTE)) / SECOND);
    throw new TooManyCalls(
      `This key's limit of ${key.callsPerMinute} a minute is used up`,
      seconds,
    );
  }
  if (!principal) {
    throw new ApiError(403, 'key_suspended', 'The user who made this key has lost that access');
  }
  return principal;
}
