import { expect, it } from 'vitest';
import { readTable } from '#shared/files/read-table';
import { CLIENT_HEADINGS, readClients } from './read-clients';

async function pricesOf(...rows) {
  const text = ['Client;Monthly Price;Price Currency', ...rows].join('\n');
  const table = await readTable(new TextEncoder().encode(text), CLIENT_HEADINGS);
  return readClients(table).rows.map(
    ({ row, error }) => error ?? `${row.priceCurrency} ${row.monthlyPrice}`,
  );
}

it('reads prices as people write them', async () => {
  expect(await pricesOf('A;1.250;eur', 'B;99,50 €;EUR', 'C;ZAR 1 800;', 'D;US$5;USD')).toEqual([
    'EUR 1250',
    'EUR 99.50',
    'ZAR 1800',
    'USD 5',
  ]);
});

it.each([
  ['A;1,250;USD', 'Is "1,250" 1250 or 1.25?'],
  ['A;€120;USD', 'is not in USD'],
  ['A;ZAR 120;USD', 'is not in USD'],
  ['A;$120;', 'needs a Price Currency'],
  ['A;120;dollars', 'Monthly price:'],
  ['A;-120;USD', '0 or greater'],
  ['A;120.5;JPY', 'no decimals'],
  ['A;on request;USD', 'is not an amount'],
])('refuses %s', async (row, cause) => {
  expect(await pricesOf(row)).toEqual([expect.stringContaining(cause)]);
});
