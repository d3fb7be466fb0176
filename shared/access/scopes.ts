import * as z from 'zod';
import type { Profile } from '#shared/users/contracts';
import {
  ALL_PERMISSIONS,
  allows,
  allowsFor,
  isStaff,
  isWrite,
  rolesWith,
  type Permission,
} from './permissions';

export const scopeSchema = z.enum(['read', 'operate', 'clients', 'service', 'billing', 'webhooks']);
export type Scope = z.infer<typeof scopeSchema>;

const ABOUT_ACCESS: Permission[] = ['users:read', 'team:read', 'keys:read'];

/** No scope changes users, keys or Starlink's credentials, so a stolen key leaves no way back in. */
const SCOPES: Record<Scope, readonly Permission[]> = {
  read: ALL_PERMISSIONS.filter((each) => !isWrite(each) && !ABOUT_ACCESS.includes(each)),
  operate: ['lines:operate', 'asks:make', 'sites:manage', 'fleet:manage', 'configs:manage'],
  clients: ['clients:manage'],
  service: [
    'data:buy',
    'requests:manage',
    'usage:manage',
    'service:buy',
    'service:top_up',
    'service:end',
    'terminals:manage',
  ],
  billing: ['billing:manage', 'pricing:manage'],
  webhooks: ['system:manage'],
};

export function scopesWith(permission: Permission): Scope[] {
  return scopeSchema.options.filter((scope) => SCOPES[scope].includes(permission));
}

interface KeyTerms {
  scopes: readonly Scope[];
  /** Null is the whole organisation. */
  clientId: string | null;
}

/** Whether a user may have a key for this client, or for the organisation. */
export function mayHoldKey(maker: Profile, clientId: string | null): boolean {
  return maker.enabled && allowsFor(maker, 'keys:manage', clientId);
}

function passesOn(maker: Profile, permission: Permission, clientId: string | null): boolean {
  // Field work's limit is counted for each buyer, so every key would add to it.
  if (permission === 'service:top_up' && !allows(maker, 'service:buy')) return false;
  if (clientId === null) return isStaff(maker.role) && allows(maker, permission);
  return rolesWith(permission).includes('client') && allowsFor(maker, permission, clientId);
}

/** What is both in the key's scopes and its maker's to do. A client's key is at most its manager. */
export function permissionsOfKey({ scopes, clientId }: KeyTerms, maker: Profile): Permission[] {
  if (!mayHoldKey(maker, clientId)) return [];
  const inScope = scopes.flatMap((scope) => SCOPES[scope]);
  return ALL_PERMISSIONS.filter(
    (permission) => inScope.includes(permission) && passesOn(maker, permission, clientId),
  );
}

/** The scopes that would let such a key do anything. */
export function usefulScopes(maker: Profile, clientId: string | null): Scope[] {
  return scopeSchema.options.filter(
    (scope) => permissionsOfKey({ scopes: [scope], clientId }, maker).length > 0,
  );
}
