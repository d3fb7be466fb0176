import { createPriceItem, listPriceItems } from '#shared/pricing/contracts';
import { addKits, listKitAdditions } from '#shared/terminals/contracts';
import type { DemoStep } from './demo';

const HARDWARE = { productType: 'Products', billing: 'one_off', currency: 'USD' } as const;
const SERVICE = { productType: 'Services', billing: 'monthly', currency: 'USD' } as const;

const PRICE_LIST = [
  {
    ...HARDWARE,
    name: 'Example Standard Kit',
    description: 'Dish, router and 15 m of cable',
    price: '399',
  },
  { ...HARDWARE, name: 'Example Mesh Node', price: '129.90' },
  {
    ...HARDWARE,
    name: 'Example Pole Mount',
    description: 'Replaced by the roof mount',
    price: '45',
    active: false,
  },
  {
    ...HARDWARE,
    name: 'Example Roof Mount',
    description: 'Priced for the Japanese market',
    price: '9800',
    currency: 'JPY',
  },
  {
    ...SERVICE,
    name: 'Example Business Internet',
    description: 'One service line, with monitoring',
    price: '299',
  },
  {
    ...SERVICE,
    name: 'Example Priority Support',
    description: 'An answer within four hours',
    price: '24.50',
  },
  {
    ...SERVICE,
    name: 'Example Installation',
    description: 'Site survey, mounting and setup',
    price: '180',
    billing: 'one_off' as const,
  },
];

const addPriceList: DemoStep = {
  name: 'price-list',
  async run({ call }) {
    const { items } = await call(listPriceItems, {});
    for (const item of PRICE_LIST) {
      if (!items.some(({ name }) => name === item.name)) await call(createPriceItem, item);
    }
  },
};

/** Three new kits, and one that the simulator has never heard of. */
const adoptKits: DemoStep = {
  name: 'kit-additions',
  async run({ call }) {
    if ((await call(listKitAdditions, {})).total > 0) return;
    await call(addKits, { kits: 'KIT00000018 KIT00000019 KIT00000020 KIT99999999' });
  },
};

export const catalogSteps = [addPriceList, adoptKits];
