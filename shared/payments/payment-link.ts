import Big from 'big.js';
import * as z from 'zod';
import { decimalsOf } from '#shared/money/money';

export interface LinkedInvoice {
  number: string;
  balance: string;
  currency: string;
  clientId: string;
}

const VALUES = new Map<string, (invoice: LinkedInvoice) => string>([
  ['number', (invoice) => invoice.number],
  ['amount', (invoice) => invoice.balance],
  [
    'amountMinor',
    ({ balance, currency }) => new Big(balance).times(10 ** decimalsOf(currency)).toFixed(0),
  ],
  ['currency', (invoice) => invoice.currency],
  ['clientId', (invoice) => invoice.clientId],
]);

const PLACEHOLDER = /\{([^{}]*)\}/g;
export const PLACEHOLDER_LIST = [...VALUES.keys()].map((name) => `{${name}}`).join(', ');

/** The host holds no placeholder, so that no invoice can send its payer elsewhere. */
const FIXED_HTTPS_HOST = /^https:\/\/[^\s/?#{}@\\]+([/?#]\S*)?$/;

export const linkTemplateSchema = z
  .string()
  .trim()
  .max(500, 'Use at most 500 characters')
  .refine(
    (template) => template === '' || (FIXED_HTTPS_HOST.test(template) && URL.canParse(template)),
    'Enter an https:// address with no spaces, and no placeholder in its host',
  )
  .refine(
    (template) =>
      !/[{}]/.test(template.replace(PLACEHOLDER, (all, name) => (VALUES.has(name) ? '' : all))),
    `The placeholders are ${PLACEHOLDER_LIST}`,
  );

/** Null without a template, or if nothing is left to pay. */
export function paymentLinkFor(template: string, invoice: LinkedInvoice): string | null {
  if (!template || Number(invoice.balance) <= 0) return null;
  return template.replace(PLACEHOLDER, (_, name: string) =>
    encodeURIComponent(VALUES.get(name)?.(invoice) ?? ''),
  );
}
