import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { useCan } from '../../lib/session';
import { Page } from '../../ui/page';
import { EmptyState } from '../../ui/query-state';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { OwnClientPage } from '../../widgets/clients/own-client-page';
import { BuyingCard } from '../../widgets/purchases/buying-card';

const address = z.object({ client: z.string().optional().catch(undefined) });

function AnyClientsPurchases() {
  const [{ client }, update] = useAddressState(address);
  return (
    <Page title="Purchases">
      <div className="grid max-w-sm grid-cols-1 gap-2">
        <ClientPicker
          value={client}
          blank="Choose a client"
          onChange={(picked) => update({ client: picked })}
        />
      </div>
      {client ? (
        <BuyingCard key={client} clientId={client} />
      ) : (
        <EmptyState title="Choose a client to see its limits and purchases" />
      )}
    </Page>
  );
}

export function PurchasesPage() {
  if (useCan('clients:read')) return <AnyClientsPurchases />;
  return (
    <OwnClientPage title="Purchases" permission="invoices:read">
      {(clientId) => <BuyingCard key={clientId} clientId={clientId} />}
    </OwnClientPage>
  );
}
