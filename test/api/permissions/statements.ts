import { randomUUID } from 'node:crypto';
import { createPriceItem } from '#shared/pricing/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { draftStatements, listStatementMonths } from '#shared/statements/contracts';
import { attachItem, getStatementPrices } from '#shared/statements/price-contracts';
import { addCredit } from '#shared/statements/terms-contracts';

const thisMonth = ({ portal }) => monthAt(portal.clock.now());

async function storedItem({ portal }, billing = 'monthly') {
  const item = { productType: 'Services', name: 'Care', price: '10', currency: 'USD', billing };
  return (await portal.admin(createPriceItem, item)).itemId;
}

async function itemToAttach(fixture, billing = 'monthly') {
  return {
    itemId: await storedItem(fixture, billing),
    serviceLineNumbers: [fixture.serviceLineNumber],
    firstDay: `${thisMonth(fixture)}-01`,
  };
}

async function attached(fixture, billing = 'monthly') {
  const { serviceLineNumbers, ...ref } = await itemToAttach(fixture, billing);
  await fixture.portal.admin(attachItem, { ...ref, serviceLineNumbers });
  return { ...ref, serviceLineNumber: fixture.serviceLineNumber };
}

/** This month's draft, with a charge for the fixture's client. */
async function drafted(fixture) {
  const { portal, clientId } = fixture;
  const month = thisMonth(fixture);
  await portal.settle();
  const [newest] = (await portal.admin(listStatementMonths)).items;
  if (newest?.month !== month || !fixture.hasStatement) {
    await attached(fixture, 'one_off');
    await portal.admin(draftStatements, { month });
    await portal.settle();
    fixture.hasStatement = true;
  }
  return { month, clientId };
}

const newCredit = (fixture) => ({
  creditId: randomUUID(),
  clientId: fixture.clientId,
  date: `${thisMonth(fixture)}-01`,
  amount: '5',
  currency: 'USD',
  reason: 'Goodwill',
});

async function storedCredit(fixture) {
  const credit = newCredit(fixture);
  await fixture.portal.admin(addCredit, credit);
  return { creditId: credit.creditId };
}

export const rows = {
  getBillingRules: ['finance'],
  setMarkup: ['finance', ({ clientId }) => ({ clientId, percent: '20' })],
  setEarlyEnd: ['finance', () => ({ earlyEnd: 'cycle_end' })],
  listClientTerms: ['finance'],
  setClientTerms: ['finance', ({ clientId }) => ({ clientId, discountPercent: '5' })],
  listCredits: ['finance'],
  addCredit: ['finance', newCredit],
  removeCredit: ['finance', storedCredit],
  listCorrections: ['finance', drafted],
  decideCorrections: [
    'finance',
    async (fixture) => ({ ...(await drafted(fixture)), correctionIds: [], decision: 'dismissed' }),
  ],
  listStatementMonths: ['finance'],
  draftStatements: ['finance', (fixture) => ({ month: thisMonth(fixture) })],
  listStatementFlags: ['finance', drafted],
  listClientStatements: ['finance', drafted],
  listStatementRows: ['finance', drafted],
  getClientStatement: ['finance', drafted],
  getPrintableStatement: ['finance', drafted],
  finaliseStatements: ['finance', (fixture) => ({ month: addMonths(thisMonth(fixture), -1) })],
  getStatementPrices: ['finance'],
  setDefaultItem: [
    'finance',
    async ({ portal }) => {
      const [{ productKey }] = (await portal.admin(getStatementPrices)).products;
      return { productKey, itemId: 'no-charge' };
    },
  ],
  listClientPrices: ['finance'],
  setClientPrice: [
    'finance',
    async (fixture) => ({
      clientId: fixture.clientId,
      itemId: await storedItem(fixture),
      price: '9',
    }),
  ],
  setExchangeRate: ['finance', () => ({ from: 'USD', to: 'EUR', rate: '0.9' })],
  listAttachments: ['finance'],
  attachItem: ['finance', (fixture) => itemToAttach(fixture)],
  endAttachment: [
    'finance',
    async (fixture) => ({ ...(await attached(fixture)), lastDay: `${thisMonth(fixture)}-20` }),
  ],
  removeAttachment: ['finance', (fixture) => attached(fixture)],
};
