import { useEffect, useState } from 'react';
import { getClientHome } from '#shared/client-home/contracts';
import { BrandBand } from '../features/client-home/brand-band';
import { Figures } from '../features/client-home/figures';
import { Ask } from '../features/client-home/site-actions';
import { SiteLists } from '../features/client-home/site-lists';
import { OwnLines } from '../features/fleet/own-lines';
import { unlessHinted } from '../lib/hinted-polling';
import { useRead } from '../lib/queries';
import { useRememberedAddress } from '../lib/remembered-address';
import { QueryState } from '../ui/query-state';
import { OwnClientPage } from '../widgets/clients/own-client-page';
import { OpenIncidents } from '../widgets/incidents/open-incidents';
import { FleetNotices, useFleetHealth } from '../widgets/lines/fleet-notices';
import { STATUS_POLL_MS } from '../widgets/lines/line-list';
import { RereadButton } from '../widgets/lines/reread-button';

interface SitesProps {
  clientId: string;
  onAnswered(isAnswered: true): void;
}

function Sites({ clientId, onAnswered }: SitesProps) {
  const query = useRead(getClientHome, { clientId }, { pollMs: unlessHinted(STATUS_POLL_MS) });
  const isAnswered = query.isFetched;
  useEffect(() => {
    if (isAnswered) onAnswered(true);
  }, [isAnswered, onAnswered]);
  return (
    <>
      <QueryState query={query} errorTitle="Failed to load the summary">
        {(home) => (
          <>
            <Figures clientId={clientId} home={home} />
            <OpenIncidents clientId={clientId} />
            <SiteLists clientId={clientId} home={home} />
          </>
        )}
      </QueryState>
      <OwnLines clientId={clientId} mayLoadMap={isAnswered} />
    </>
  );
}

/** Customers open this when their link is poor, so nothing large is fetched before the answer. */
export function ClientHome() {
  const health = useFleetHealth().data;
  const isAddressReady = useRememberedAddress();
  const [isAnswered, setIsAnswered] = useState(false);
  return (
    <>
      <BrandBand mayLoadLogo={isAnswered} />
      <OwnClientPage
        permission="lines:read"
        actions={(clientId) => (
          <>
            {isAnswered && clientId && <Ask clientId={clientId} />}
            <RereadButton success="Data refreshed successfully" failure="Failed to refresh data" />
          </>
        )}
      >
        {(clientId) => (
          <>
            {health && <FleetNotices health={health} />}
            {isAddressReady && <Sites clientId={clientId} onAnswered={setIsAnswered} />}
          </>
        )}
      </OwnClientPage>
    </>
  );
}
