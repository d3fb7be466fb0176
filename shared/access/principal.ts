import { ApiError, notFound } from '#shared/api/errors';
import type { Profile } from '#shared/users/contracts';
import {
  ALL_PERMISSIONS,
  allows,
  allowsFor,
  isStaff,
  levelAllows,
  levelOf,
  mayGiveLevel,
  type Level,
  type Permission,
} from './permissions';
import { permissionsOfKey, type Scope } from './scopes';

/** What a client's user or key is acting on. It puts their audit rows in that client's activity log. */
interface ActingOn {
  clientId: string;
  serviceLineNumber?: string;
}

interface Rights {
  /** What the audit log calls it. */
  name: string;
  permissions: readonly Permission[];
  /** Whose lines it reaches. Null is the whole organisation, lines without a client included. */
  clientIds: readonly string[] | null;
  actingOn?: ActingOn;
}

/** Whoever a request, command or job acts for. */
export type Principal = Rights &
  (
    | { kind: 'user'; user: Profile; sessionId?: string }
    | { kind: 'key'; keyId: string; maker: Profile }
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

export function keyPrincipal(
  key: { keyId: string; name: string; scopes: readonly Scope[]; clientId: string | null },
  maker: Profile,
): Principal {
  return {
    kind: 'key',
    keyId: key.keyId,
    maker,
    name: `${key.name} (API key)`,
    permissions: permissionsOfKey(key, maker),
    clientIds: key.clientId === null ? null : [key.clientId],
  };
}

/** The portal acting by itself, under the name of the job or rule. */
export function systemPrincipal(name: string): Principal {
  return { kind: 'system', name, permissions: ALL_PERMISSIONS, clientIds: null };
}

export function may(principal: Principal, permission: Permission): boolean {
  return principal.permissions.includes(permission);
}

/** `may` answers for any of a client user's clients, and this for one. */
export function mayFor(
  principal: Principal,
  permission: Permission,
  clientId: string | null,
): boolean {
  if (principal.kind === 'user') return allowsFor(principal.user, permission, clientId);
  return may(principal, permission) && seesClient(principal, clientId);
}

/**
 * The principal as it uses one permission: it reaches only the clients where its level has it. Every
 * request is narrowed so, which makes each check of `seesClient` a check of the level as well.
 */
export function narrowedTo(principal: Principal, permission: Permission): Principal {
  if (principal.kind !== 'user' || principal.clientIds === null) return principal;
  const clientIds = principal.clientIds.filter((clientId) =>
    levelAllows(levelOf(principal.user, clientId), permission),
  );
  return { ...principal, clientIds };
}

/** The principal as it acts on a line or a client. Staff's actions are in no client's activity log. */
export function actingOn(
  principal: Principal,
  { clientId, serviceLineNumber }: { clientId: string | null; serviceLineNumber?: string | null },
): Principal {
  if (seesAllClients(principal) || clientId === null) return principal;
  return {
    ...principal,
    actingOn: { clientId, serviceLineNumber: serviceLineNumber ?? undefined },
  };
}

export function levelTooLow(
  user: Profile,
  clientIds: readonly string[] = user.clientIds,
): ApiError {
  const isViewer = user.viewOnly || clientIds.some((each) => levelOf(user, each) === 'viewer');
  const message = isViewer ? 'Your access is view-only' : 'Only a manager can do this';
  return new ApiError(403, 'forbidden', message);
}

/** Why a client is out of reach. Another's does not exist; for the user's own, their level is too low. */
export function outOfReach(principal: Principal, clientId: string | null, what: string): ApiError {
  if (principal.kind !== 'user' || clientId === null) return notFound(what);
  const { user } = principal;
  return user.clientIds.includes(clientId) ? levelTooLow(user, [clientId]) : notFound(what);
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

export function checkMayGive(giver: Principal, level: Level, clientId: string): void {
  if (mayGiveLevel(requireUser(giver), level, clientId)) return;
  const message = "Only an admin or one of the client's managers can make a manager";
  throw new ApiError(403, 'forbidden', message, { level: message });
}
