import { allows } from '#shared/access/permissions';
import { actionsOf } from './page-places';
import { usePages } from './pages';
import { useSession } from './session';

/** What the signed-in user may start from the New menu and Ctrl-K. */
export function useActions() {
  const { profile } = useSession();
  return actionsOf(usePages(), (permission) => allows(profile, permission));
}
