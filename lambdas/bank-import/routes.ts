import * as contracts from '#shared/bank-import/contracts';
import { layoutKey } from '#shared/bank-import/mapping';
import { invoicesOf } from '#shared/ledger/ledger';
import { actorOf, auditWrite } from '../audit/audit-log';
import { loadLedgers } from '../ledger/all-ledgers';
import { DELETED_CLIENT } from '../ledger/client-account';
import { loadFleet } from '../lines/read-model';
import { loadBillingProfiles } from '../organisation/billing-profile-store';
import { loadPayments } from '../payments/payment-list';
import { digestOf } from '../payments/payment-store';
import { commit } from '../platform/dynamo';
import { route } from '../platform/route';
import { layouts } from './layout-store';
import { propose } from './propose';

export const bankImportRoutes = [
  route(contracts.listBankLayouts, async () => ({ items: await layouts.query({}) })),

  route(contracts.saveBankLayout, async (layout, caller) => {
    const layoutId = digestOf(layoutKey(layout.headings));
    const audit = auditWrite({
      actor: actorOf(caller),
      action: 'bank_layout.saved',
      subject: { type: 'bank_layout', id: layoutId },
      before: (await layouts.get({ layoutId })) ?? undefined,
      after: layout,
    });
    await commit([layouts.toPut({ ...layout, layoutId }), audit]);
    return {};
  }),

  route(contracts.proposePayments, async ({ receipts }) => {
    const ledgers = await loadLedgers();
    const [payments, { clients }, profiles] = await Promise.all([
      loadPayments(),
      loadFleet(),
      loadBillingProfiles(),
    ]);
    const invoices = [...ledgers.values()].flatMap((ledger) =>
      invoicesOf(ledger).map((invoice) => ({ ...invoice, clientId: ledger.clientId })),
    );
    const names = [...clients.values()].flatMap(({ clientId, name }) => {
      const profile = profiles.get(clientId);
      const aliases = profile ? [profile.legalName, profile.orderReference] : [];
      return [name, ...aliases].map((alias) => ({ clientId, name: alias }));
    });
    const proposals = propose(receipts, { invoices, names }, payments).map(
      ({ clientId, ...proposal }) => ({
        ...proposal,
        client: clientId ? { clientId, name: clients.get(clientId)?.name ?? DELETED_CLIENT } : null,
      }),
    );
    return { proposals };
  }),
];
