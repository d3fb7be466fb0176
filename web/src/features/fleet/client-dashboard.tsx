import * as z from 'zod';
import { listOwnClients } from '#shared/clients/contracts';
import type { FleetHealth } from '#shared/fleet/contracts';
import { useAddressState } from '../../lib/address-state';
import { useRead } from '../../lib/queries';
import { useRememberedAddress } from '../../lib/remembered-address';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { ExportLinesButton } from '../../widgets/lines/export-lines-button';
import { FleetNotices } from '../../widgets/lines/fleet-notices';
import { STATUS_POLL_MS, useLines } from '../../widgets/lines/line-list';
import { LinesAndMap } from '../../widgets/lines/lines-and-map';
import { RereadButton } from '../../widgets/lines/reread-button';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { Legend } from './legend';
import { StatusFilter, statusAddress } from './status-filter';

const addressSchema = z.object({
  client: z.string().catch(''),
  search: z.string().catch(''),
  status: statusAddress,
});

function OwnLines({ clients }: { clients: { clientId: string; name: string }[] }) {
  const [{ client, search, status }, setAddress] = useAddressState(addressSchema);
  const clientId = (clients.find((each) => each.clientId === client) ?? clients[0])?.clientId ?? '';
  const filter = { clientId, search, status };
  const isFiltered = search !== '' || status !== 'all';
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {clients.length > 1 && (
          <Select
            label="Client"
            value={clientId}
            options={clients.map((each) => ({ value: each.clientId, label: each.name }))}
            onChange={(picked) => setAddress({ client: picked })}
          />
        )}
        <StatusFilter
          value={status}
          counts={useLines(filter).data?.pages[0]?.counts}
          onChange={(picked) => setAddress({ status: picked })}
        />
        <SearchBox value={search} onChange={(text) => setAddress({ search: text })} />
        <span className="flex-1" />
        <ExportLinesButton filter={filter} />
        <Legend />
      </div>
      <LinesAndMap
        filter={filter}
        emptyText={isFiltered ? 'No service lines match' : 'No service lines yet'}
      />
    </>
  );
}

export function ClientDashboard({ health }: { health: FleetHealth }) {
  const clients = useRead(listOwnClients, {}, { pollMs: STATUS_POLL_MS });
  const isAddressReady = useRememberedAddress();
  return (
    <Page
      title="Service Lines"
      actions={
        <RereadButton success="Data refreshed successfully" failure="Failed to refresh data" />
      }
    >
      <FleetNotices health={health} />
      <QueryState query={clients} errorTitle="No client data available">
        {({ items }) =>
          items.length > 0 ? (
            isAddressReady && <OwnLines clients={items} />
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
