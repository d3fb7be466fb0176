import { expect, it } from 'vitest';
import { linkTemplateSchema, paymentLinkFor } from './payment-link';

it('fills a template with encoded values, unless nothing is owed', () => {
  const template = 'https://pay.example.com/?r={number}&a={amountMinor}&c={currency}';
  const invoice = { number: 'A&B/7', balance: '19.99', currency: 'USD', clientId: 'c' };
  expect(linkTemplateSchema.parse(template)).toBe(template);
  expect(paymentLinkFor(template, invoice)).toBe(
    'https://pay.example.com/?r=A%26B%2F7&a=1999&c=USD',
  );
  expect(paymentLinkFor(template, { ...invoice, balance: '0.00' })).toBeNull();
});

it.each(['http://example.com', 'https://{number}.example.com', 'https://example.com/{total}'])(
  'refuses %s',
  (template) => {
    expect(linkTemplateSchema.safeParse(template).success).toBe(false);
  },
);
