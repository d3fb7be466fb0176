import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UnreadableFile } from './decode-text';
import { readImportFile } from './read-csv';

const PLAIN =
  'Client Name,Email,Service Line Number\n"Café, Ltd",a@example.com,SL-1-2-3\nOther,,\n';
const utf8 = (text) => new TextEncoder().encode(text);
const read = (bytes, order) =>
  readImportFile(bytes, order).rows.map(({ row, error }) => error ?? row);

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
    ['a title and empty rows', utf8(`Clients\n,,\n${PLAIN.replace('\nOther', '\n\n,,\nOther')}`)],
  ])('reads the same with %s', (_, bytes) => {
    expect(read(bytes)).toMatchObject([
      { name: 'Café, Ltd', contactEmail: 'a@example.com', serviceLineNumber: 'SL-1-2-3' },
      { name: 'Other', contactEmail: '', serviceLineNumber: '' },
    ]);
  });

  it.each([
    ['PK\u0003\u0004', 'Save it as CSV'],
    ['a,b\n1,2', 'No header row'],
    ['Client\n', 'no rows'],
    ['Client,Email,email\nA,,', 'Two columns'],
    ['Client\nA\n"B', 'Row 3 has a quotation mark'],
    [`Client\n${'A\n'.repeat(50_001)}`, 'more than 50,000 rows'],
    ['A'.repeat(11e6), 'larger than 10 MB'],
  ])('names what is wrong with file %#', (text, cause) => {
    expect(() => readImportFile(utf8(text))).toThrow(cause);
  });

  it('fails a row alone for a stray comma or a repeated line', () => {
    expect(read(utf8('Client,Line\nSmith, Inc,SL-1\nA,SL-2\nB,sl-2'))).toMatchObject([
      expect.stringContaining('more cells than the header'),
      { name: 'A' },
      'Row 3 has the same service line.',
    ]);
  });

  it('never guesses the order of a date', () => {
    const file = utf8('Client,Effective Date\nA,01/02/2026\nB,3 Feb 2026\nC,2026-02-30');
    expect(read(file)).toMatchObject([
      expect.stringContaining('day first or month first'),
      { effectiveDate: '2026-02-03' },
      expect.stringContaining('not a date'),
    ]);
    expect(read(file, 'day-first')[0].effectiveDate).toBe('2026-02-01');
    expect(read(file, 'month-first')[0].effectiveDate).toBe('2026-01-02');
  });

  it('gives rows or a named cause for any bytes', () => {
    const file = fc.tuple(fc.constantFrom('', 'Client,From\n'), fc.uint8Array({ maxLength: 200 }));
    fc.assert(
      fc.property(file, ([header, bytes]) => {
        try {
          return readImportFile(Buffer.concat([utf8(header), bytes])).rows.length > 0;
        } catch (error) {
          return error instanceof UnreadableFile;
        }
      }),
      { numRuns: 500 },
    );
  });
});
