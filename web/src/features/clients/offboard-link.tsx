import { Link } from 'react-router-dom';
import { offboardClient } from '#shared/offboarding/contracts';
import { paths } from '../../lib/paths';
import { useCanCall } from '../../lib/session';
import { buttonClass } from '../../ui/button';

export function OffboardLink({ clientId }: { clientId: string }) {
  if (!useCanCall(offboardClient)) return null;
  return (
    <Link to={`${paths.client(clientId)}/offboarding`} className={buttonClass()}>
      Offboard
    </Link>
  );
}
