import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UnreadableFile } from '#shared/files/limits';
import { readTable } from '#shared/files/read-table';
import { workbook } from '../../test/support/workbook';
import { CLIENT_HEADINGS, readClients } from './read-clients';

const PLAIN =
  'Client Name,Email,Service Line Number\n"Café, Ltd",a@example.com,SL-1-2-3\nOther,,\n';
const utf8 = (text) => new TextEncoder().encode(text);
const readFile = async (bytes, order) =>
  readClients(await readTable(bytes, CLIENT_HEADINGS), order);
const read = async (bytes, order) =>
  (await readFile(bytes, order)).rows.map(({ row, error }) => error ?? row);

describe('a client import', () => {
  it.each([
    ['a byte order mark', utf8(`\ufeff${PLAIN}`)],
    ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
    ['UTF-16 without a mark', Buffer.from(PLAIN, 'utf16le').swap16()],
    ['stray control characters', utf8(`${PLAIN.replace('Other', 'Other\u0000')}\u001a`)],
    ['Windows-1252', Buffer.from(PLAIN.replaceAll('\n', '\r\n'), 'latin1')],
    [
      'semicolons',
      utf8('sep=;\nclient_name;E-MAIL;line\nCafé, Ltd;a@example.com; sl-1-2-3 \nOther;;'),
    ],
    ['a million empty rows at its end', utf8(PLAIN + ',,,,\n'.repeat(1_100_000))],
    ['code fences', utf8(`\`\`\`csv\n${PLAIN}\`\`\`\n`)],
    ['a title and empty rows', utf8(`Clients\n,,\n${PLAIN.replace('\nOther', '\n\n,,\nOther')}`)],
  ])('reads the same with %s', async (_, bytes) => {
    expect(await read(bytes)).toMatchObject([
      { name: 'Café, Ltd', contactEmail: 'a@example.com', serviceLineNumber: 'SL-1-2-3' },
      { name: 'Other', contactEmail: '', serviceLineNumber: '' },
    ]);
  });

  it.each([
    ['PK\u0003\u0004', 'Save it as CSV'],
    [','.repeat(10e6), 'A row has 100,000 characters'],
    ['\n'.repeat(5e6), 'The file is empty'],
    ['a,b\n1,2', 'No header row'],
    ['Client\n', 'no rows'],
    ['Client,Email,email\nA,,', 'Two columns'],
    ['Client\nA\n"B', 'Row 3 has a quotation mark'],
    [`Client\n${'A\n'.repeat(50_001)}`, 'more than 50,000 rows'],
    ['A'.repeat(11e6), 'larger than 10 MB'],
  ])('names what is wrong with file %#', async (text, cause) => {
    await expect(readFile(utf8(text))).rejects.toThrow(cause);
  });

  it('fails a row alone for a stray comma or a repeated line', async () => {
    expect(await read(utf8('Client,Line\nSmith, Inc,SL-1\nA,SL-2\nB,sl-2'))).toMatchObject([
      expect.stringContaining('more cells than the header'),
      { name: 'A' },
      'Row 3 has the same service line.',
    ]);
  });

  it('never guesses the order of a date', async () => {
    const file = utf8('Client,Effective Date\nA,01/02/2026\nB,3 Feb 2026\nC,2026-02-30');
    expect(await read(file)).toMatchObject([
      expect.stringContaining('day first or month first'),
      { effectiveDate: '2026-02-03' },
      expect.stringContaining('not a date'),
    ]);
    expect((await read(file, 'day-first'))[0].effectiveDate).toBe('2026-02-01');
    expect((await read(file, 'month-first'))[0].effectiveDate).toBe('2026-01-02');
  });

  it.each([
    ['', '555.123.4567', '', '555 123 4567', ''],
    ['mailto:ann@example.com', 'Tel: +263 77–212 3456', 'ann@example.com', '+263 77-212 3456', ''],
    ['Ann Lee <ann@example.com>', '(+263) 772123456', 'ann@example.com', '+(263) 772123456', ''],
    ['N/A', '-', '', '', ''],
    [
      'a@example.com; b@example.com',
      '',
      'a@example.com',
      '',
      'Email: a@example.com; b@example.com',
    ],
    ['', '0772123456 / 0712654321', '', '0772123456', 'Phone: 0772123456 / 0712654321'],
    ['', '555-123-4567 ext. 12', '', '555-123-4567', 'Phone: 555-123-4567 ext. 12'],
    ['ann lee@example.com', '', '', '', 'Email: ann lee@example.com'],
  ])(
    'cleans up "%s" and "%s", and keeps the line',
    async (email, phone, contactEmail, contactPhone, notes) => {
      const { rows } = await readFile(utf8(`Client,Email,Phone,Line\nA,${email},${phone},SL-1`));
      expect(rows).toMatchObject([
        { error: null, row: { contactEmail, contactPhone, notes, serviceLineNumber: 'SL-1' } },
      ]);
      expect(rows[0].warnings).toHaveLength(notes ? 1 : 0);
    },
  );

  it('says that Excel damaged a number', async () => {
    expect((await readFile(utf8('Client,Phone\nA,2.63772E+11'))).rows).toMatchObject([
      {
        error: null,
        row: { contactPhone: '' },
        warnings: [expect.stringContaining('Excel damaged it')],
      },
    ]);
  });

  it("takes a client's details from any of its rows, and warns where they differ", async () => {
    const file = 'Client,Email,Phone\nA B,a@example.com,\na  b,b@example.com,0772123456';
    const row = { contactEmail: 'a@example.com', contactPhone: '0772123456' };
    expect((await readFile(utf8(file))).rows).toMatchObject([
      { row, warnings: [] },
      { row, warnings: ['Email "b@example.com" is not used: row 2 has another.'] },
    ]);
  });

  it('reads the sheet of a workbook that has the header, with its numbers and dates', async () => {
    const bytes = workbook({
      Cover: [['Our customers']],
      Clients: [[], ['Client', 'Phone', 'Effective Date'], ['Café', 263772123456, { day: 46095 }]],
    });
    expect((await readTable(bytes, CLIENT_HEADINGS)).ignoredSheets).toEqual(['Cover']);
    expect((await readFile(bytes)).rows).toMatchObject([
      {
        rowNumber: 3,
        row: { name: 'Café', contactPhone: '263772123456', effectiveDate: '2026-03-14' },
      },
    ]);
  });

  it('gives rows or a named cause for any bytes', async () => {
    const file = fc.tuple(fc.constantFrom('', 'Client,From\n'), fc.uint8Array({ maxLength: 200 }));
    await fc.assert(
      fc.asyncProperty(file, async ([header, bytes]) => {
        try {
          return (await readFile(Buffer.concat([utf8(header), bytes]))).rows.length > 0;
        } catch (error) {
          return error instanceof UnreadableFile;
        }
      }),
      { numRuns: 500 },
    );
  });
});
