import { createPriceItem } from '#shared/pricing/contracts';

const item = { productType: 'Services', name: 'Support', price: '10', currency: 'USD' };

async function storedItem({ portal }) {
  const { itemId } = await portal.admin(createPriceItem, item);
  return { itemId };
}

export const rows = {
  listPriceItems: ['staff'],
  createPriceItem: ['staff', () => item],
  updatePriceItem: ['staff', async (fixture) => ({ ...item, ...(await storedItem(fixture)) })],
  getPriceItemUses: ['staff', storedItem],
  deletePriceItem: ['staff', storedItem],
};
