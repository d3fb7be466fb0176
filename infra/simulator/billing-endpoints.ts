import { omit, sumBy } from 'es-toolkit';
import { invoicesOf } from './billing/issued-invoices';
import { hundredths } from './billing/model';
import { ok, page, refusal, type Endpoints, type SimRequest } from './endpoint';

function invoices({ store, accountNumber, now }: SimRequest) {
  return invoicesOf(store, accountNumber, now());
}

/** These need the Financial permission. A credential without it has `/billing` forbidden. */
export const billingEndpoints: Endpoints = {
  'GET /billing/invoices': (request) =>
    page(request, invoices(request), (invoice) =>
      omit(invoice, ['orderReferenceId', 'paidAmount', 'invoiceLines']),
    ),

  'GET /billing/invoices/{}'(request) {
    const invoice = invoices(request).find(({ invoiceId }) => invoiceId === request.params[0]);
    return invoice ? ok(omit(invoice, ['description', 'amount', 'status'])) : refusal('not_found');
  },

  'GET /billing/balance'(request) {
    const dueAmount = hundredths(sumBy(invoices(request), (invoice) => invoice.dueAmount));
    return ok({ balances: [{ currency: 'USD', dueAmount }] });
  },
};
