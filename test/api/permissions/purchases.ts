import { randomUUID } from 'node:crypto';
import { refreshAdvice } from '#shared/adviser/contracts';
import { assignLines } from '#shared/clients/contracts';
import { getOffer, setBuyingLimits } from '#shared/purchases/contracts';
import { setMarkup } from '#shared/statements/terms-contracts';
import { refreshLineUsage } from '#shared/usage/contracts';
import { LOCAL, startOnBlocks, use } from '../../support/rules';

/** Each purchase becomes a request, which leaves the line as it was for the next caller. */
const LIMITS = {
  isOn: true,
  monthlyAmount: '0',
  currency: 'USD',
  blocksPerLine: 2,
  offersAdvice: true,
};

/** A line of the owning client with a top-up price and a plan recommendation. */
async function openShop({ portal, clientId }) {
  const { serviceLineNumber } = portal.lines[19];
  startOnBlocks(portal, serviceLineNumber, 8);
  use(portal, serviceLineNumber, { 25: 390, 55: 380, 85: 370 });
  await portal.sync();
  await portal.admin(assignLines, { clientId, serviceLineNumbers: [serviceLineNumber] });
  await portal.admin(setBuyingLimits, { clientId, ...LIMITS });
  const productKey = `top_up:${LOCAL.topUp.productId}`;
  await portal.admin(setMarkup, { clientId, productKey, percent: '20' });
  await portal.admin(refreshLineUsage, { serviceLineNumber });
  await portal.admin(refreshAdvice);
  await portal.settle();
  return { serviceLineNumber, ...(await portal.admin(getOffer, { serviceLineNumber })) };
}

const atShop =
  (fieldsOf = () => ({})) =>
  async (fixture) => {
    fixture.shop ??= await openShop(fixture);
    return { serviceLineNumber: fixture.shop.serviceLineNumber, ...fieldsOf(fixture.shop) };
  };

export const rows = {
  getOffer: ['own-billing', atShop()],
  buyTopUp: [
    'own-buy',
    atShop(({ topUps }) => ({ requestId: randomUUID(), count: 1, shown: topUps[0].total })),
  ],
  acceptAdvice: [
    'own-buy',
    atShop(({ advice }) => ({
      requestId: randomUUID(),
      adviceId: advice.adviceId,
      shown: advice.monthlyPrice,
    })),
  ],
  setOwnRule: [
    'own-buy',
    atShop(({ topUps }) => ({ atPercent: 80, maxBlocksPerCycle: 1, shown: topUps[0].total })),
  ],
  removeOwnRule: ['own-buy', atShop()],
  listPurchases: ['own-billing', ({ clientId }) => ({ clientId })],
  setBuyingLimits: ['admin', ({ clientId }) => ({ clientId, ...LIMITS })],
};
