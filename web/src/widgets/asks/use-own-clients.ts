import { allowsFor, type Permission } from '#shared/access/permissions';
import { listAsks } from '#shared/asks/contracts';
import { useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';

/** The clients for which a customer has this permission. Undefined until they are known. */
export function useOwnClients(permission: Permission) {
  const { profile } = useSession();
  const { data } = useRead(listAsks, { limit: 1 });
  return data?.clients.filter(({ clientId }) => allowsFor(profile, permission, clientId));
}
