import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useCan } from '../../lib/session';
import { SelectField } from '../../ui/controls';
import { Page } from '../../ui/page';
import { EmptyState } from '../../ui/query-state';
import { useOwnClients } from '../../widgets/asks/use-own-clients';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { BuyingCard } from '../../widgets/purchases/buying-card';

const address = z.object({ clientId: z.string().optional().catch(undefined) });

export function PurchasesPage() {
  const [state, update] = useAddressState(address);
  const isStaff = useCan('clients:read');
  const own = useOwnClients('invoices:read') ?? [];
  const clientId = state.clientId ?? own[0]?.clientId;
  return (
    <Page title="Purchases" back={{ to: paths.asks, label: 'Service Requests' }}>
      <div className="grid max-w-sm grid-cols-1 gap-2 empty:hidden">
        {isStaff && (
          <ClientPicker
            value={clientId}
            blank="Choose a client"
            onChange={(id) => update({ clientId: id })}
          />
        )}
        {own.length > 1 && (
          <SelectField
            label="Client"
            value={clientId}
            onChange={({ target }) => update({ clientId: target.value })}
          >
            {own.map((client) => (
              <option key={client.clientId} value={client.clientId}>
                {client.name}
              </option>
            ))}
          </SelectField>
        )}
      </div>
      {clientId && <BuyingCard key={clientId} clientId={clientId} />}
      {isStaff && !clientId && (
        <EmptyState title="Choose a client to see its limits and purchases" />
      )}
    </Page>
  );
}
