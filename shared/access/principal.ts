import { ApiError } from '#shared/api/errors';
import type { Profile } from '#shared/users/contracts';
import { ALL_PERMISSIONS, allows, isStaff, type Permission } from './permissions';

interface Rights {
  /** What the audit log calls it. */
  name: string;
  permissions: readonly Permission[];
  /** Whose lines it reaches. Null is the whole organisation, lines without a client included. */
  clientIds: readonly string[] | null;
}

/** Whoever a request, command or job acts for. */
export type Principal = Rights &
  (
    | { kind: 'user'; user: Profile; sessionId?: string }
    | { kind: 'key'; keyId: string }
    | { kind: 'system' }
  );

export function userPrincipal(user: Profile, sessionId?: string): Principal {
  return {
    kind: 'user',
    user,
    sessionId,
    name: user.fullName ?? user.email,
    permissions: ALL_PERMISSIONS.filter((permission) => allows(user, permission)),
    clientIds: isStaff(user.role) ? null : user.clientIds,
  };
}

/** The portal acting by itself, under the name of the job or rule. */
export function systemPrincipal(name: string): Principal {
  return { kind: 'system', name, permissions: ALL_PERMISSIONS, clientIds: null };
}

export function may(principal: Principal, permission: Permission): boolean {
  return principal.permissions.includes(permission);
}

export function seesAllClients(principal: Principal): boolean {
  return principal.clientIds === null;
}

export function seesClient({ clientIds }: Principal, clientId: string | null): boolean {
  return clientIds === null || (clientId !== null && clientIds.includes(clientId));
}

/** The user's or key's id, which limits and records are kept under. The system has none. */
export function idOf(principal: Principal): string | null {
  if (principal.kind === 'system') return null;
  return principal.kind === 'user' ? principal.user.userId : principal.keyId;
}

/** For what only a signed-in person can do. */
export function requireUser(principal: Principal): Profile {
  if (principal.kind === 'user') return principal.user;
  throw new ApiError(403, 'forbidden', 'Only a signed-in user can do this');
}
