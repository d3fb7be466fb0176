import { createContext, use } from 'react';
import { allows, allowsFor, type Permission } from '#shared/access/permissions';
import type { Operation } from '#shared/api/operation';
import type { Profile } from '#shared/users/contracts';

export interface Session {
  profile: Profile;
  signOut(): Promise<void>;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession needs a signed-in user');
  return session;
}

/** For hiding what the user cannot use. The server decides for itself. */
export function useCan(permission: Permission): boolean {
  return allows(useSession().profile, permission);
}

/** A client user's level differs from client to client, so ask this about a line or a client. */
export function useCanFor(permission: Permission, clientId: string | null): boolean {
  return allowsFor(useSession().profile, permission, clientId);
}

/** For a button: asks for the permission of the operation that it calls. */
export function useCanCall({ permission }: Pick<Operation, 'permission'>): boolean {
  const { profile } = useSession();
  return permission === 'public' || allows(profile, permission);
}
