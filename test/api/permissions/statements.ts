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
  getBillingRules: ['admin'],
  setMarkup: ['admin', ({ clientId }) => ({ clientId, percent: '20' })],
  setEarlyEnd: ['admin', () => ({ earlyEnd: 'cycle_end' })],
  listClientTerms: ['admin'],
  setClientTerms: ['admin', ({ clientId }) => ({ clientId, discountPercent: '5' })],
  listCredits: ['admin'],
  addCredit: ['admin', newCredit],
  removeCredit: ['admin', storedCredit],
  listCorrections: ['admin', drafted],
  decideCorrections: [
    'admin',
    async (fixture) => ({ ...(await drafted(fixture)), correctionIds: [], decision: 'dismissed' }),
  ],
  listStatementMonths: ['admin'],
  draftStatements: ['admin', (fixture) => ({ month: thisMonth(fixture) })],
  listStatementFlags: ['admin', drafted],
  listClientStatements: ['admin', drafted],
  listStatementRows: ['admin', drafted],
  getClientStatement: ['admin', drafted],
  getPrintableStatement: ['admin', drafted],
  finaliseStatements: ['admin', (fixture) => ({ month: addMonths(thisMonth(fixture), -1) })],
  getStatementPrices: ['admin'],
  setDefaultItem: [
    'admin',
    async ({ portal }) => {
      const [{ productKey }] = (await portal.admin(getStatementPrices)).products;
      return { productKey, itemId: 'no-charge' };
    },
  ],
  listClientPrices: ['admin'],
  setClientPrice: [
    'admin',
    async (fixture) => ({
      clientId: fixture.clientId,
      itemId: await storedItem(fixture),
      price: '9',
    }),
  ],
  setExchangeRate: ['admin', () => ({ from: 'USD', to: 'EUR', rate: '0.9' })],
  listAttachments: ['admin'],
  attachItem: ['admin', itemToAttach],
  endAttachment: [
    'admin',
    async (fixture) => ({ ...(await attached(fixture)), lastDay: `${thisMonth(fixture)}-20` }),
  ],
  removeAttachment: ['admin', attached],
};
