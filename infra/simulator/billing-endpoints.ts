import { invoicesOf } from './billing/issued-invoices';
import { hundredths } from './billing/model';
import { ok, page, refusal, type Endpoints, type SimRequest } from './endpoint';

function invoices({ store, accountNumber, now }: SimRequest) {
  return invoicesOf(store, accountNumber, now());
}

type Invoice = ReturnType<typeof invoicesOf>[number];

function presentSummary(invoice: Invoice) {
  const { orderReferenceId: _order, paidAmount: _paid, invoiceLines: _lines, ...summary } = invoice;
  return summary;
}

function presentDetail(invoice: Invoice) {
  const { description: _description, amount: _amount, status: _status, ...detail } = invoice;
  return detail;
}

/** These need the Financial permission. A credential without it has `/billing` forbidden. */
export const billingEndpoints: Endpoints = {
  'GET /billing/invoices': (request) => page(request, invoices(request), presentSummary),

  'GET /billing/invoices/{}'(request) {
    const invoice = invoices(request).find(({ invoiceId }) => invoiceId === request.params[0]);
    return invoice ? ok(presentDetail(invoice)) : refusal('not_found');
  },

  'GET /billing/balance'(request) {
    const due = invoices(request).reduce((sum, invoice) => sum + invoice.dueAmount, 0);
    return ok({ balances: [{ currency: 'USD', dueAmount: hundredths(due) }] });
  },
};
