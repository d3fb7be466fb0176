import { randomUUID } from 'node:crypto';

const ofLine = ({ serviceLineNumber }) => ({ serviceLineNumber });
const buying = (fixture) => ({ ...ofLine(fixture), requestId: randomUUID(), shown: null });
const rule = { atPercent: 80, maxBlocksPerCycle: 1, shown: { amount: '30', currency: 'USD' } };
const limits = { monthlyAmount: '100', currency: 'USD', blocksPerLine: 2, offersAdvice: true };

export const rows = {
  getOffer: ['own-billing', ofLine],
  buyTopUp: ['own-buy', (fixture) => ({ ...buying(fixture), count: 1 })],
  acceptAdvice: ['own-buy', (fixture) => ({ ...buying(fixture), adviceId: 'any' })],
  setOwnRule: ['own-buy', (fixture) => ({ ...ofLine(fixture), ...rule })],
  removeOwnRule: ['own-buy', ofLine],
  listPurchases: ['own-billing', ({ clientId }) => ({ clientId })],
  setBuyingLimits: ['admin', ({ clientId }) => ({ clientId, isOn: false, ...limits })],
};
