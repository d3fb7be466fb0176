import { beforeAll, describe, expect, it } from 'vitest';
import { getMoneyFigures, getSetUp } from '#shared/home/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { assignLines } from '#shared/clients/contracts';
import { acceptFinding, listFindings } from '#shared/reconciliation/contracts';
import { setMarkup } from '#shared/statements/terms-contracts';
import { DAY } from '#shared/time/durations';
import { ORGANISATION, PROFILE } from '../support/invoices';
import { usePortal } from '../support/portal';
import { addBilledClient, invoice, pay } from '../support/receivables';
import { syncInvoices } from '../support/reconciliation';

const portal = usePortal({ lines: 3, connected: false, now: '2031-05-12T12:00:00Z' });

it('ticks each step of the set-up when it is done, and no other', async () => {
  let clientId;
  const serviceLineNumbers = [portal.lines[0].serviceLineNumber];
  const steps = {
    lines: () => portal.connect(),
    clients: async () => ({ clientId } = await portal.addClient('First')),
    assignments: () => portal.admin(assignLines, { clientId, serviceLineNumbers }),
    notices: () => portal.admin(addEmailRecipient, { address: 'noc@example.com', clientId: null }),
    users: () => portal.addUser('tech@example.com', 'tech_admin'),
    prices: () => portal.admin(setMarkup, { percent: '20' }),
    organisation: () => portal.admin(saveOrganisation, ORGANISATION),
    billingProfiles: () => portal.admin(saveBillingProfile, { clientId, ...PROFILE }),
  };
  const ticked = async () => {
    const setUp = await portal.admin(getSetUp);
    return Object.keys(setUp).filter((step) => setUp[step]);
  };
  const done = [];
  expect(await ticked()).toEqual([]);
  for (const [step, take] of Object.entries(steps)) {
    await take();
    done.push(step);
    expect(await ticked()).toEqual(done);
  }
});

describe('the money figures', () => {
  const shop = usePortal({ lines: 3, now: '2031-05-12T12:00:00Z' });

  beforeAll(async () => {
    const late = await addBilledClient(shop, 'Late');
    const prompt = await addBilledClient(shop, 'Prompt');
    const abroad = await addBilledClient(shop, 'Abroad', { currency: 'EUR' });
    await invoice(shop, late, '100.10');
    await invoice(shop, prompt, '50');
    await invoice(shop, abroad, '7');
    await pay(shop, late, '30');
    await pay(shop, prompt, '50');
    shop.clock.advance(21 * DAY);
    await invoice(shop, prompt, '25.25');
  });

  it('add up what was billed and is overdue in the main currency only', async () => {
    expect(await shop.admin(getMoneyFigures)).toMatchObject({
      currency: 'USD',
      otherCurrencies: ['EUR'],
      month: '2031-06',
      billed: '25.25',
      billedMonthBefore: '150.10',
      overdue: '70.10',
      overdueClients: 1,
    });
  });

  it('count a loss until it is accepted', async () => {
    const { month, lostOpen } = await syncInvoices(shop);
    const openLosses = async () => (await shop.admin(getMoneyFigures)).losses;
    expect(lostOpen).toHaveLength(1);
    expect(await openLosses()).toEqual({ month, open: lostOpen });
    for (const { findingId, amount } of (await shop.admin(listFindings, { month })).items) {
      await shop.admin(acceptFinding, { month, findingId, amount, note: 'Known' });
    }
    expect(await openLosses()).toEqual({ month, open: [] });
  });
});
