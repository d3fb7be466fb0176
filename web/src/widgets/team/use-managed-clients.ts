import { allowsFor, isStaff } from '#shared/access/permissions';
import { listOwnClients } from '#shared/clients/contracts';
import { useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';

/** The clients that the user manages, as options. Staff have none of their own. */
export function useManagedClients() {
  const { profile } = useSession();
  const query = useRead(listOwnClients, {});
  const options = (query.data?.items ?? [])
    .filter(({ clientId }) => allowsFor(profile, 'team:manage', clientId))
    .map(({ clientId, name }) => ({ value: clientId, label: name }));
  return { query, options, isForStaff: isStaff(profile.role) };
}
