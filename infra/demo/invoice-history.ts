import Big from 'big.js';
import { hasEnded } from '#shared/batches/batch';
import { getBatch, startBatch } from '#shared/batches/contracts';
import type { Client } from '#shared/clients/contracts';
import { listInvoiceMail } from '#shared/invoice-mail/contracts';
import { createCreditNote, createInvoice, reviewMonth } from '#shared/invoices/contracts';
import { getBillingProfile, saveBillingProfile } from '#shared/organisation/contracts';
import { addMonths, monthAt, monthName } from '#shared/statements/calendar';
import { mail } from '../local/mail';
import type { Demo } from './demo';
import { waitUntil } from './statement-steps';

const MONTHS_BACK = [4, 3, 2, 1];
const GROWTH_A_MONTH = 0.03;
/** For a fleet so large that the demo closes no month. */
const USUAL_NET = '2400';
const BOUNCING_CLIENT = 5;

const KIT = { description: 'Example Standard Kit', quantity: 1, unitPrice: '399' };
const INSTALLATION = { description: 'Example Installation', quantity: 1, unitPrice: '180' };
const CALL_OUT = { description: 'Example call-out', quantity: 1, unitPrice: '85' };

/** `client` is a position in the list by name. The call-out is disputed, and later written off. */
const ONE_OFFS = [
  { back: 4, client: 10, lines: [CALL_OUT] },
  { back: 2, client: 0, lines: [KIT, INSTALLATION], credit: { lineIds: ['1'] } },
  { back: 2, client: 1, lines: [KIT], credit: {} },
];

async function netsOf({ call }: Demo, month: string | undefined) {
  const rows = month ? (await call(reviewMonth, { month, limit: 1000 })).items : [];
  return new Map(rows.map(({ clientId, net }) => [clientId, net[0]?.amount]));
}

async function sellOneOffs({ call }: Demo, clients: Client[], back: number, month: string) {
  for (const { client, lines, credit } of ONE_OFFS.filter((sale) => sale.back === back)) {
    const clientId = clients[client]?.clientId;
    if (!clientId) continue;
    const requestId = `demo-sale-${back}-${client}`;
    const date = `${month}-18`;
    const { invoiceId } = await call(createInvoice, { requestId, clientId, date, lines });
    if (!credit) continue;
    const reason = 'Example kit returned unopened';
    await call(createCreditNote, {
      invoiceId,
      requestId: `${requestId}-credit`,
      reason,
      ...credit,
    });
  }
}

async function addBouncingAddress({ call }: Demo, { clientId }: Client) {
  const { profile } = await call(getBillingProfile, { clientId });
  if (!profile) return;
  const billingEmails = [...new Set([...profile.billingEmails, 'bounce@example.com'])];
  await call(saveBillingProfile, { ...profile, billingEmails });
}

/** Two dozen letters would push the demo's address and password off the terminal. */
async function sendUnsent({ call, host }: Demo, requestId: string) {
  if ((await call(listInvoiceMail, { limit: 1 })).counts.ready === 0) return;
  await mail.of(host).withoutPrinting(async () => {
    const { batchId } = await call(startBatch, {
      requestId,
      command: { type: 'send_all_invoices' },
    });
    await waitUntil(async () => hasEnded(await call(getBatch, { batchId })));
  });
}

/**
 * Invoices each client for the months before the first statement, at a little less than
 * `closedMonth` comes to, and sends them. Oldest first, as numbers and dates rise together.
 */
export async function addInvoiceHistory(demo: Demo, clients: Client[], closedMonth?: string) {
  const nets = await netsOf(demo, closedMonth);
  for (const back of MONTHS_BACK) {
    const month = addMonths(monthAt(demo.host.clock.now()), -back);
    const description = `Example internet service, ${monthName(addMonths(month, -1))}`;
    for (const [position, { clientId }] of clients.entries()) {
      const net = new Big(nets.get(clientId) ?? USUAL_NET);
      const unitPrice = net.times(1 - GROWTH_A_MONTH * back).toFixed(2);
      await demo.call(createInvoice, {
        requestId: `demo-service-${back}-${position}`,
        clientId,
        date: `${month}-10`,
        lines: [{ description, quantity: 1, unitPrice }],
      });
    }
    await sellOneOffs(demo, clients, back, month);
    const bouncing = clients[BOUNCING_CLIENT];
    if (back === 1 && bouncing) await addBouncingAddress(demo, bouncing);
    // Send All reaches no further back.
    if (back <= 2) await sendUnsent(demo, `demo-send-${back}`);
  }
}
