import Big from 'big.js';
import { listClients } from '#shared/clients/contracts';
import { toAmount } from '#shared/money/money';
import {
  listPayments,
  recordPayment,
  reversePayment,
  setPaymentLink,
  writeOffInvoice,
} from '#shared/payments/contracts';
import {
  getClientAccount,
  type ClientAccount,
  type OpenInvoice,
} from '#shared/receivables/contracts';
import { dateOf, dayOf } from '#shared/statements/calendar';
import type { Demo, DemoStep } from './demo';

type Fate = 'paid' | 'part' | 'over' | 'withheld' | 'bounced' | 'written_off';

const UP_TO_DATE: Fate[] = ['paid', 'paid', 'paid', 'paid'];

/** For each client by name, what becomes of its invoices, oldest first. The rest stay open. */
const FATES: Fate[][] = [
  [...UP_TO_DATE, 'paid'],
  UP_TO_DATE,
  UP_TO_DATE,
  // The demo's manager buys for this client, which an overdue invoice would stop.
  ['withheld', 'withheld', 'withheld', 'withheld', 'part'],
  ['paid', 'bounced', 'paid', 'paid'],
  [...UP_TO_DATE, 'over'],
  [...UP_TO_DATE, 'part'],
  [...UP_TO_DATE, 'paid'],
  [...UP_TO_DATE, 'paid'],
  // The latest payer, and so the one to be suspended: a chain of shops.
  ['paid', 'part'],
  ['paid', 'written_off', 'paid', 'paid', 'paid'],
];
const SHARES_RECEIVED = { paid: 1, bounced: 1, part: 0.4, over: 1.1, withheld: 0.95 };
const DAYS_TO_PAY = 12;

async function settle({ call }: Demo, account: ClientAccount, invoice: OpenInvoice, fate: Fate) {
  const { invoiceId, number, balance, currency } = invoice;
  const request = { requestId: `demo-${number}`, clientId: account.clientId, invoiceId };
  if (fate === 'written_off') {
    await call(writeOffInvoice, { ...request, amount: balance, reason: 'Example dispute' });
    return;
  }
  const amount = toAmount(new Big(balance).times(SHARES_RECEIVED[fate]), currency);
  const { paymentId } = await call(recordPayment, {
    ...request,
    amount,
    withheld: fate === 'withheld' ? new Big(balance).minus(amount).toFixed() : undefined,
    currency,
    date: dateOf(Math.min(dayOf(invoice.date) + DAYS_TO_PAY, dayOf(account.today))),
    reference: `Example transfer ${number}`,
  });
  if (fate === 'bounced') await call(reversePayment, { paymentId, reason: 'Example recall' });
}

export const receivePayments: DemoStep = {
  name: 'payments',
  async run(demo) {
    await demo.call(setPaymentLink, {
      template: 'https://pay.example.com/?reference={number}&amount={amount}',
    });
    const { items: clients } = await demo.call(listClients, { limit: FATES.length });
    for (const [position, { clientId }] of clients.entries()) {
      // After an interrupted start, a client that has begun to pay is left as it is.
      const account = await demo.call(getClientAccount, { clientId });
      if (await hasPaid(demo, account)) continue;
      for (const [age, invoice] of account.openInvoices.entries()) {
        const fate = FATES[position]?.[age];
        if (fate) await settle(demo, account, invoice, fate);
      }
    }
  },
};

async function hasPaid({ call }: Demo, { clientName }: ClientAccount): Promise<boolean> {
  return (await call(listPayments, { search: clientName, limit: 1 })).total > 0;
}
