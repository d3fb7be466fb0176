import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router-dom';
import { getClient } from '#shared/clients/contracts';
import { isNotFound } from '../../lib/api';
import { formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';
import { Notice } from '../../ui/notice';
import { OffboardLink } from './offboard-link';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { BuyingCard } from '../../widgets/purchases/buying-card';
import { Timeline } from '../../widgets/timeline/timeline';
import { ClientFigures } from './client-figures';
import { ClientFormDialog } from './client-form-dialog';
import { ClientLines } from './client-lines';
import { ClientUsers } from './client-users';
import { OpenProblems } from './open-problems';

const MAIN_AND_SIDE = 'grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]';

const none = <span className="text-muted">None</span>;

export function ClientPage() {
  const { clientId = '' } = useParams();
  const query = useRead(getClient, { clientId }, { pollMs: STATUS_POLL_MS });
  const [isEditing, setIsEditing] = useState(false);
  const back = { to: paths.clients, label: 'Back to Clients' };

  if (isNotFound(query.error)) {
    return (
      <Page title="Client" back={back}>
        <Card>
          <EmptyState title="Client not found">It may have been deleted.</EmptyState>
        </Card>
      </Page>
    );
  }
  return (
    <Page title={query.data?.name ?? 'Client'} back={back}>
      <QueryState query={query} errorTitle="Failed to load client details">
        {(client) => (
          <>
            {client.isDeleting && (
              <Notice tone="warn" title="This client is being deleted">
                If the deletion was interrupted, delete it again from the list to finish.
              </Notice>
            )}
            <ClientFigures client={client} />
            <div className={MAIN_AND_SIDE}>
              <OpenProblems client={client} />
              <Card
                title="Contact Information"
                actions={
                  <>
                    <OffboardLink clientId={client.clientId} />
                    <Button icon={Pencil} onClick={() => setIsEditing(true)}>
                      Edit
                    </Button>
                  </>
                }
              >
                <Facts
                  facts={[
                    ['Email', client.contactEmail || none],
                    ['Phone', client.contactPhone || none],
                    [
                      'Notes',
                      client.notes ? (
                        <span className="whitespace-pre-wrap">{client.notes}</span>
                      ) : (
                        none
                      ),
                    ],
                    ['Added', formatDateTime(client.createdAt)],
                  ]}
                />
              </Card>
            </div>
            <ClientLines client={client} />
            <div className={`${MAIN_AND_SIDE} items-start`}>
              <div className="min-w-0 lg:order-last">
                <ClientUsers clientId={clientId} users={client.users} />
              </div>
              <Timeline key={clientId} of={{ clientId }} />
            </div>
            <BuyingCard clientId={clientId} />
            {isEditing && <ClientFormDialog client={client} onClose={() => setIsEditing(false)} />}
          </>
        )}
      </QueryState>
    </Page>
  );
}
