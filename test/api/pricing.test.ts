import { describe, expect, it } from 'vitest';
import {
  createPriceItem,
  deletePriceItem,
  listPriceItems,
  updatePriceItem,
} from '#shared/pricing/contracts';
import { usePortal } from '../support/portal';

const portal = usePortal({ connected: false, lines: 0 });
const FIELDS = { productType: 'Products', name: 'Cable', price: '0.3', currency: 'usd' };
const create = (changes = {}) => portal.admin(createPriceItem, { ...FIELDS, ...changes });

describe('the price list', () => {
  it("keeps prices exact, in each currency's decimals, by type and name", async () => {
    await create({
      productType: 'Services',
      name: 'Aerial survey',
      price: '1.125',
      currency: 'KWD',
    });
    await create({ name: 'Mount', price: '9800.00', currency: 'JPY', billing: 'one_off' });
    await create();
    expect((await portal.admin(listPriceItems)).items).toMatchObject([
      { name: 'Cable', price: '0.30', currency: 'USD', billing: 'monthly', description: null },
      { name: 'Mount', price: '9800', billing: 'one_off' },
      { name: 'Aerial survey', price: '1.125' },
    ]);
  });

  it.each([
    [{ price: '-1' }, 'Price must be 0 or greater'],
    [{ price: 0.1 + 0.2 }, 'Give the price as text'],
    [{ price: String(0.1 + 0.2) }, 'Enter a number'],
    [{ price: '1.005' }, 'A price in USD has at most 2 decimals'],
    [{ price: '10.5', currency: 'JPY' }, 'A price in JPY has no decimals'],
    [{ currency: '' }, 'Currency is required'],
    [{ currency: 'ABC' }, 'not a known currency'],
    [{ name: ' ' }, 'Product name is required'],
    [{ name: 'x'.repeat(101) }, 'Name must be 100 characters or less'],
    [{ description: 'x'.repeat(501) }, 'Description must be 500 characters or less'],
    [{ productType: 'Other' }, 'Please select a product type'],
  ])('refuses bad input %#', async (changes, message) => {
    await expect(create(changes)).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(message),
    });
  });

  it("does not overwrite someone else's edit or revive a deleted item, and audits each write", async () => {
    const item = await create();
    await portal.admin(updatePriceItem, { ...item, price: '5' });
    await expect(portal.admin(updatePriceItem, { ...item, price: '6' })).rejects.toMatchObject({
      status: 409,
    });
    await portal.admin(deletePriceItem, { itemId: item.itemId });
    await expect(portal.admin(updatePriceItem, item)).rejects.toMatchObject({ status: 404 });

    const audit = (await portal.storedItems('AUDIT')).filter(
      (row) => row.subject.id === item.itemId,
    );
    expect(audit.map((row) => [row.action, row.before?.price, row.after?.price]).sort()).toEqual([
      ['price_item.created', undefined, '0.30'],
      ['price_item.deleted', '5.00', undefined],
      ['price_item.updated', '0.30', '5.00'],
    ]);
  });
});
