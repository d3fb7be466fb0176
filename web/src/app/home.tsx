import { lazy, useState } from 'react';
import { isStaff } from '#shared/access/permissions';
import { MissingCredentials } from '../features/accounts/missing-credentials';
import { ClientDashboard } from '../features/fleet/client-dashboard';
import { Overview } from '../features/fleet/overview';
import { useCan, useSession } from '../lib/session';
import { useFleetHealth } from '../widgets/lines/fleet-notices';
import { QueryState } from '../ui/query-state';

const FirstCredentials = lazy(async () => ({
  default: (await import('../features/accounts/first-credentials')).FirstCredentials,
}));

export function Home() {
  const health = useFleetHealth();
  const { role } = useSession().profile;
  const canConnect = useCan('accounts:manage');
  // The form stays, showing "Saved", until the sign-out that follows a first save.
  const [hasJustSaved, setHasJustSaved] = useState(false);
  return (
    <QueryState query={health} errorTitle="Error Loading Status">
      {(data) => {
        if (!isStaff(role)) return <ClientDashboard health={data} />;
        if (data.connected && !hasJustSaved) return <Overview health={data} />;
        return canConnect ? (
          <FirstCredentials onSaved={() => setHasJustSaved(true)} />
        ) : (
          <MissingCredentials />
        );
      }}
    </QueryState>
  );
}
