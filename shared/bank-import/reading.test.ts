import { expect, it } from 'vitest';
import { readTable } from '#shared/files/read-table';
import { workbook } from '../../test/support/workbook';
import { guessMapping, knownHeadings } from './mapping';
import { readBankTable, requireHeader } from './read-bank-table';
import { readOfx } from './read-ofx';

const bytesOf = (text) => new TextEncoder().encode(text);
const RECEIPT = { date: '2026-03-14', amount: '1250.50', currency: 'EUR', text: 'Café INV-1' };

async function read(text) {
  const table = await readTable(bytesOf(text), knownHeadings([]));
  requireHeader(table);
  return readBankTable(table, guessMapping(table.headings, 'EUR'));
}

it.each([
  'Date,Description,Amount\n2026-03-14,Café INV-1,"1,250.50"\n2026-03-15,Fee,-3.00',
  'Konto 1\n\nDatum;Name;Verwendungszweck;Betrag\n14.03.26;Café;INV-1;1.250,50\n15.03.26;Fee;;-3,00',
  'Date,Details,Debit,Credit\n03/14/2026,Café  INV-1,,1250.5\n03/15/2026,Fee,3.00,',
  'Date,Details,Amount,Dr/Cr\n14 Mar 2026,Café INV-1,1250.50,CR\n15 Mar 2026,Fee,3.00,DR',
  'Date,Details,Amount\n20260314,Café INV-1,1250.50 Cr\n20260315,Fee,3.00 Dr',
])('reads the same receipt from layout %#', async (text) => {
  expect(await read(text)).toMatchObject({ receipts: [RECEIPT], outgoing: 1, problems: [] });
});

it.each([
  ['01/02/2026,A,5.00', 'choose the date order'],
  ['2026-01-02,A,"1,250"', 'Choose the decimal mark'],
  ['2026-01-02,A,five', 'is not an amount'],
  ['2026-01-02,A,1,250.00', 'more cells than the header'],
])('guesses nothing about %s', async (row, cause) => {
  const reading = await read(`Date,Details,Amount\n${row}`);
  expect(reading).toMatchObject({ receipts: [], problems: [expect.stringContaining(cause)] });
});

/** 14 March 2026 is Excel's day 46095. */
it.each([
  ['dates and numbers', { day: 46095 }, 1250.5, null],
  ['a time of day and a sum of fractions', { day: 46095.99 }, 1250.4999999999998, null],
  ['numbers, where its CSV has a decimal comma', { day: 46095 }, 1250.5, ','],
  ['text', '14/03/2026', '1.250,50', null],
])('reads the same receipt from a workbook of %s', async (_, date, amount, decimalMark) => {
  const bytes = workbook({
    Cover: [['Example Bank']],
    Transactions: [
      ['Account 0001'],
      ['Date', 'Description', 'Amount'],
      [date, 'Café INV-1', amount],
      [date, 'Fee', -3],
    ],
  });
  const table = await readTable(bytes, knownHeadings([]));
  requireHeader(table);
  const mapping = { ...guessMapping(table.headings, 'EUR'), decimalMark };
  const expected = { receipts: [RECEIPT], outgoing: 1, problems: [] };
  expect(readBankTable(table, mapping)).toMatchObject(expected);
});

it('refuses a file without a header, whose first payment would be lost', async () => {
  await expect(read('2026-03-14,A,5.00\n2026-03-15,B,6.00')).rejects.toThrow('no header');
});

it.each([
  '<DTPOSTED>20260314120000[-5:EST]\n<TRNAMT>1250,50\n<FITID>7\n<NAME>Café INV-1\n<MEMO>\n',
  '<DTPOSTED>20260314</DTPOSTED><TRNAMT>+1250.5</TRNAMT><FITID>7</FITID><NAME>Café</NAME><MEMO>INV-1</MEMO>',
])('reads OFX transaction %#', (transaction) => {
  const file = `<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR</CURDEF><BANKTRANLIST>
    <STMTTRN>${transaction}</STMTTRN></BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`;
  expect(readOfx(bytesOf(file)).receipts).toEqual([{ ...RECEIPT, bankId: ':7' }]);
  expect(() => readOfx(bytesOf(file.slice(0, -40)))).toThrow('cut short');
});
