import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { invoiceOf, lineOf, readFonts } from '../../test/support/invoice-snapshot';
import { hasPoppler, pagesOf } from '../../test/support/pdf';
import { drawInvoice } from './invoice-layout';

const fonts = readFonts();
const draw = (lines, fields = {}, more = {}) =>
  drawInvoice(
    { invoice: invoiceOf(lines, fields), lines, logo: null, paymentLink: null, ...more },
    fonts,
  );
const atSite = (number) =>
  lineOf({ site: { serviceLineNumber: `SL-${number}-X`, name: `Site ${number}` } });

/** A 4 by 4 PNG with transparency, around the given pixel data. */
function pngWith(pixels) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from('00000004000000040806000000', 'hex')),
    chunk('IDAT', pixels),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

it('gives the same bytes each time', async () => {
  expect((await draw([atSite(1)])).equals(await draw([atSite(1)]))).toBe(true);
});

it('draws any accent on any Latin letter', async () => {
  const letters = [...'aAeEiInNoOsSɛƐɔƆŋƙɓɗəǝıȷʉɨẹọṣ1₦ '];
  const marks = Array.from({ length: 0x70 }, (_, at) => String.fromCodePoint(0x300 + at));
  const lines = letters.map((letter) =>
    lineOf({ description: marks.map((mark) => `${letter}${mark}\u0301`).join(' ') }),
  );
  expect((await draw(lines)).subarray(0, 5).toString()).toBe('%PDF-');
});

it('draws a logo', async () => {
  const logo = pngWith(deflateSync(Buffer.alloc(4 * 17)));
  expect((await draw([lineOf()], {}, { logo })).includes('/Subtype /Image')).toBe(true);
});

it.each([
  ['no image', Buffer.from('text')],
  ['damaged pixels', pngWith(Buffer.from('not deflated'))],
  ['an unknown filter', pngWith(deflateSync(Buffer.alloc(4 * 17, 9)))],
])('does without a logo that has %s', async (_case, logo) => {
  expect((await draw([lineOf()], {}, { logo })).includes('/Subtype /Image')).toBe(false);
});

describe.skipIf(!hasPoppler)("as Poppler's pdftotext reads it", () => {
  it('opens with the summary, and then has every site once, on numbered pages', async () => {
    const lines = Array.from({ length: 100 }, (_, number) => atSite(number));
    const paymentLink = 'https://pay.example.com/INV-000001';
    const [first, ...rest] = pagesOf(await draw(lines, {}, { paymentLink }));
    for (const text of [
      'Tax Invoice',
      'USD 11,500.00',
      '1 Jan 2027',
      'EX-1',
      'EX-2',
      paymentLink,
    ]) {
      expect(first).toContain(text);
    }
    expect(first).toContain('Internet 100 10,000.00');
    expect(first).toContain('Tax at 15% on 10,000.00 1,500.00');
    expect(first).toContain('Example Bank 0001');
    expect(rest.join('').match(/SL-\d+-X/g)).toEqual(lines.map((l) => l.site.serviceLineNumber));
    rest.forEach((page, position) => {
      expect(page).toContain(`Page ${position + 2} of ${rest.length + 1}`);
    });
  });

  it('names the site again where its lines run onto another page', async () => {
    const pages = pagesOf(await draw(Array.from({ length: 45 }, () => atSite(1))));
    expect(pages[2]).toContain('Site 1 (continued)');
    expect(pages[2]).toContain('Unit price');
  });

  it("keeps users' text as it was typed", async () => {
    const texts = ['São João Łódź Nẵng', 'Ɛkumfi ₦ ₵ ₲ ₡', '<b>x</b> ) Tj \\ (', '=1+1'];
    const [page] = pagesOf(await draw(texts.map((description) => lineOf({ description }))));
    for (const text of texts) expect(page).toContain(text);
  });

  it('cites the invoice on a credit note, and asks for no payment', async () => {
    const corrects = { invoiceId: 'x', number: 'INV-000009', date: '2026-11-03', reason: 'Outage' };
    const [page] = pagesOf(await draw([lineOf()], { kind: 'credit_note', corrects }));
    for (const text of ['Credit Note', 'INV-000009', '3 Nov 2026', 'Outage', 'USD 115.00']) {
      expect(page).toContain(text);
    }
    expect(page).not.toContain('How to pay');
  });

  it('shows a conversion and an exemption, in a currency without cents', async () => {
    const original = { amount: '100.00', currency: 'USD' };
    const fields = {
      currency: 'PYG',
      exchangeRates: [{ from: 'USD', rate: '7312.5' }],
      exemption: { kind: 'reverse_charge', reason: 'Article 196' },
    };
    const [page] = pagesOf(
      await draw([lineOf({ original, amount: '731250', taxRate: '0' })], fields),
    );
    for (const text of ['PYG 731,250 ', '1 USD = 7,312.5 PYG', 'Reverse charge', 'Article 196']) {
      expect(page).toContain(text);
    }
  });
});
