import { pageOf } from '#shared/api/lists';
import { fold, hasWords, wordsOf } from '#shared/api/search';
import * as contracts from '#shared/payments/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { DELETED_CLIENT } from '../ledger/client-account';
import { paymentLink, readPaymentLinkTemplate } from '../ledger/payment-link-store';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { recordPayment, reversePayment, writeOff } from './book';
import { loadPayments } from './payment-list';

export const paymentRoutes = [
  route(contracts.recordPayment, recordPayment),
  route(contracts.writeOffInvoice, writeOff),
  route(contracts.reversePayment, ({ paymentId, reason }, caller) =>
    reversePayment(paymentId, reason, caller),
  ),

  route(contracts.listPayments, async ({ search, ...paging }) => {
    const [payments, { clients }] = await Promise.all([loadPayments(), loadFleet()]);
    const names = new Map([...clients].map(([clientId, { name }]) => [clientId, fold(name)]));
    const words = wordsOf(search);
    const matches = payments.filter(({ clientId, searchText }) =>
      hasWords(words, searchText, names.get(clientId) ?? ''),
    );
    const page = pageOf(matches, paging);
    const items = page.items.map((payment) => ({
      ...payment,
      clientName: clients.get(payment.clientId)?.name ?? DELETED_CLIENT,
    }));
    return { ...page, items };
  }),

  route(contracts.getPaymentLink, async () => ({ template: await readPaymentLinkTemplate() })),

  route(contracts.setPaymentLink, async ({ template }, caller) => {
    const audit = auditWrite({
      actor: actorOf(caller),
      action: 'payment_link.set',
      subject: { type: 'payment_link', id: 'template' },
      before: { template: await readPaymentLinkTemplate() },
      after: { template },
    });
    await commit([paymentLink.toPut({ template }), audit]);
    await announce(['ledger']);
    return { template };
  }),
];
