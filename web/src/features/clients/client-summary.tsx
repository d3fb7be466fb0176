import { Link } from 'react-router-dom';
import { getClient } from '#shared/clients/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { LineList, useLines } from '../../widgets/lines/line-list';
import { EmptyState, QueryState } from '../../ui/query-state';

function PickedClient({ clientId }: { clientId: string }) {
  const client = useRead(getClient, { clientId });
  const lines = useLines({ clientId });
  return (
    <QueryState query={client} errorTitle="Failed to load client details">
      {({ name, contactEmail }) => (
        <Card
          title={name}
          description={contactEmail || 'No contact email'}
          actions={
            <Link to={paths.client(clientId)} className={buttonClass()}>
              Open Client
            </Link>
          }
        >
          <LineList hideClientNames query={lines} emptyText="No service lines assigned" />
        </Card>
      )}
    </QueryState>
  );
}

/** The right-hand side of the split view. */
export function ClientSummary({ clientId }: { clientId: string }) {
  if (clientId) return <PickedClient clientId={clientId} />;
  return (
    <Card>
      <EmptyState title="Select a client to view details" />
    </Card>
  );
}
