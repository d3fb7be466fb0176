import type { ReactNode } from 'react';
import * as z from 'zod';
import { allowsFor, type Permission } from '#shared/access/permissions';
import { listOwnClients } from '#shared/clients/contracts';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { unlessHinted } from '../../lib/hinted-polling';
import { useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';

const addressSchema = z.object({ client: z.string().catch('') });

interface OwnClientPageProps {
  /** By default, the client's name. */
  title?: string;
  /** The selector offers the clients for which the user has this. */
  permission: Permission;
  actions?(clientId: string | null): ReactNode;
  children(clientId: string): ReactNode;
}

/** A page about one of a client user's clients: that of the address's `client`, or the first. */
export function OwnClientPage({ title, permission, actions, children }: OwnClientPageProps) {
  const { profile } = useSession();
  const query = useRead(listOwnClients, {}, { pollMs: unlessHinted(30 * SECOND) });
  const [address, setAddress] = useAddressState(addressSchema);
  const all = query.data?.items ?? [];
  const clients = all.filter(({ clientId }) => allowsFor(profile, permission, clientId));
  const client = clients.find(({ clientId }) => clientId === address.client) ?? clients[0];
  return (
    <Page
      title={title ?? client?.name ?? 'Service Lines'}
      description={title && client?.name}
      actions={
        <>
          {client && clients.length > 1 && (
            <Select
              label="Client"
              value={client.clientId}
              options={clients.map((each) => ({ value: each.clientId, label: each.name }))}
              onChange={(picked) => setAddress({ client: picked })}
            />
          )}
          {actions?.(client?.clientId ?? null)}
        </>
      }
    >
      <QueryState query={query} errorTitle="No client data available">
        {() =>
          client ? (
            children(client.clientId)
          ) : (
            <Card>
              <EmptyState title="No clients assigned to your account">
                Ask your provider for access. Your service lines will then appear here.
              </EmptyState>
            </Card>
          )
        }
      </QueryState>
    </Page>
  );
}
