import { expect, it } from 'vitest';
import { priceBookOf } from '../statements/price-book';
import { moneyFinder } from './line-money';

const block = { productId: 'block', price: '25', currency: 'USD', dataAmount: 50, dataUnit: 'GB' };
const plan = {
  accountNumber: 'ACC',
  productId: 'plan',
  name: 'Plan',
  price: '40',
  currency: 'USD',
};
const line = { accountNumber: 'ACC', productId: 'plan', clientId: 'farm' };

function moneyUnder(rules, blocks = [{ productId: 'block', count: 2 }]) {
  const none = {
    items: [],
    defaults: [],
    clientPrices: [],
    rates: [],
    markups: [],
    clientTerms: [],
  };
  const products = [{ ...plan, dataBlocks: [block], topUp: null }];
  const { price, cost, margin } = moneyFinder(priceBookOf({ ...none, products, ...rules }))(
    line,
    blocks,
  );
  return [price, cost, margin].map((money) => money && `${money.amount} ${money.currency}`);
}

const inEuros = {
  items: [{ itemId: 'fixed', name: 'Fixed', billing: 'monthly', price: '50', currency: 'EUR' }],
  defaults: [{ productKey: 'plan:plan', itemId: 'fixed' }],
};
const markups = [{ clientId: null, productKey: null, percent: '20' }];

it("takes the client's discount off the marked-up price", () => {
  const clientTerms = [{ clientId: 'farm', discountPercent: '25' }];
  expect(moneyUnder({ markups, clientTerms })).toEqual(['81.00 USD', '90.00 USD', '-9.00 USD']);
});

it('gives no price where a part has none, or the parts differ in currency', () => {
  expect(moneyUnder(inEuros)).toEqual([null, '90.00 USD', null]);
  expect(moneyUnder({ ...inEuros, markups })).toEqual([null, '90.00 USD', null]);
});

it('gives a margin across currencies only with a rate', () => {
  expect(moneyUnder(inEuros, [])).toEqual(['50.00 EUR', '40.00 USD', null]);
  const rates = [{ from: 'USD', to: 'EUR', rate: '0.9' }];
  expect(moneyUnder({ ...inEuros, rates }, [])).toEqual(['50.00 EUR', '40.00 USD', '14.00 EUR']);
});
