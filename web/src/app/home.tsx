import { lazy, useState } from 'react';
import { isStaff } from '#shared/access/permissions';
import { MissingCredentials } from '../features/accounts/missing-credentials';
import { Overview } from '../features/fleet/overview';
import { FigureStrip } from '../features/home/figure-strip';
import { SetUpChecklist } from '../features/home/set-up-checklist';
import { useCan, useSession } from '../lib/session';
import { useFleetHealth } from '../widgets/lines/fleet-notices';
import { QueryState } from '../ui/query-state';

const ClientHome = lazy(async () => ({ default: (await import('./client-home')).ClientHome }));
const FirstCredentials = lazy(async () => ({
  default: (await import('../features/accounts/first-credentials')).FirstCredentials,
}));

function HomeOfStaff() {
  const health = useFleetHealth();
  const canConnect = useCan('accounts:manage');
  // The form stays, showing "Saved", until the sign-out that follows a first save.
  const [hasJustSaved, setHasJustSaved] = useState(false);
  return (
    <QueryState query={health} errorTitle="Error Loading Status">
      {(data) => {
        if (data.connected && !hasJustSaved) {
          return (
            <Overview health={data}>
              <SetUpChecklist />
              <FigureStrip />
            </Overview>
          );
        }
        return canConnect ? (
          <FirstCredentials onSaved={() => setHasJustSaved(true)} />
        ) : (
          <MissingCredentials />
        );
      }}
    </QueryState>
  );
}

export function Home() {
  return isStaff(useSession().profile.role) ? <HomeOfStaff /> : <ClientHome />;
}
