import * as z from 'zod';
import {
  attachmentSchema,
  clientPriceSchema,
  rateSchema,
  type Attachment,
} from '#shared/statements/price-contracts';
import { earlyEndSchema, type EarlyEnd } from '#shared/statements/statement';
import {
  clientTermsSchema,
  creditSchema,
  decisionSchema,
  markupSchema,
} from '#shared/statements/terms-contracts';
import { listAccounts } from '../accounts/account-store';
import { productsOf } from '../catalog/product-store';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS, IS_NEW } from '../platform/tables';
import { listPriceItems } from '../pricing/price-store';
import type { PriceRules } from './price-book';

/** Rules of one kind, which share a partition. `pk` has no parts. */
function collection<Rule extends object>(name: string, pk: string, schema: z.ZodType<Rule>) {
  const rules = defineEntity({ name, pk, sk: '{id}', schema, bound: 'A few short fields' });
  return {
    list: () => rules.query({}),
    /** Those whose id is this owner's, a `#`, and more. */
    listOf: (owner: string) => rules.query({}, { between: [`${owner}#`, `${owner}$`] }),
    hasAny: async () => (await rules.query({}, { limit: 1 })).length > 0,
    find: (id: string) => rules.get({ id }),
    /** Fails its transaction if the id is taken. */
    add: (id: string, rule: Rule): Write => rules.toSet({ id }, rule, { condition: IS_NEW }),
    write: (id: string, rule: Rule | null): Write =>
      rule ? rules.toSet({ id }, rule) : rules.toDelete({ id }),
  };
}

export const defaultItems = collection(
  "Product's default price-list item",
  'STATEMENT_DEFAULTS',
  z.object({ productKey: z.string(), itemId: z.string() }),
);
export const clientPrices = collection(
  "Client's own price",
  'STATEMENT_CLIENT_PRICES',
  clientPriceSchema,
);
export const exchangeRates = collection('Exchange rate', 'STATEMENT_RATES', rateSchema);
export const markups = collection('Markup rule', 'STATEMENT_MARKUPS', markupSchema);
export const clientTerms = collection(
  "Client's discount and time of billing",
  'STATEMENT_CLIENT_TERMS',
  clientTermsSchema,
);
export const credits = collection("Client's credit", 'STATEMENT_CREDITS', creditSchema);
export const decisions = collection(
  'Decision on a correction',
  'STATEMENT_DECISIONS',
  z.object({ correctionId: z.string(), decision: decisionSchema }),
);
export const settings = collection(
  'Statement settings',
  'STATEMENT_SETTINGS',
  z.object({ earlyEnd: earlyEndSchema }),
);

export const SETTINGS_ID = 'all';

export async function loadEarlyEnd(): Promise<EarlyEnd> {
  return (await settings.find(SETTINGS_ID))?.earlyEnd ?? 'cycle_end';
}

export async function listAllProducts() {
  const accounts = await listAccounts();
  return (await Promise.all(accounts.map((each) => productsOf(each.accountNumber)))).flat();
}

export async function loadPriceRules(): Promise<PriceRules> {
  return {
    items: await listPriceItems(),
    products: await listAllProducts(),
    defaults: await defaultItems.list(),
    clientPrices: await clientPrices.list(),
    rates: await exchangeRates.list(),
    markups: await markups.list(),
    clientTerms: await clientTerms.list(),
    earlyEnd: await loadEarlyEnd(),
  };
}

/** As much of them as prices one account's products for one client. */
export async function loadClientPriceRules(clientId: string, accountNumber: string) {
  const [items, products, defaults, prices, own, general, terms, earlyEnd] = await Promise.all([
    listPriceItems(),
    productsOf(accountNumber),
    defaultItems.list(),
    clientPrices.listOf(clientId),
    markups.listOf(clientId),
    markups.listOf('all'),
    clientTerms.find(clientId),
    loadEarlyEnd(),
  ]);
  return {
    items,
    products,
    defaults,
    clientPrices: prices,
    rates: [],
    markups: [...own, ...general],
    clientTerms: terms ? [terms] : [],
    earlyEnd,
  } satisfies PriceRules;
}

/** A repeated request makes the same key, so it cannot attach twice. */
const attachments = defineEntity({
  name: 'Price-list item attached to a line',
  pk: 'STATEMENT_ATTACHMENTS',
  sk: '{serviceLineNumber}#{itemId}#{firstDay}',
  schema: attachmentSchema,
  bound: 'Fixed short fields: under 1 KB',
});

type AttachmentRef = Pick<Attachment, 'serviceLineNumber' | 'itemId' | 'firstDay'>;

export function listAttachments(serviceLineNumber?: string): Promise<Attachment[]> {
  return attachments.query({ serviceLineNumber });
}

export function findAttachment(ref: AttachmentRef): Promise<Attachment | null> {
  return attachments.getWhole(ref);
}

export function newAttachmentWrite(attachment: Attachment): Write {
  return attachments.toPut(attachment, { condition: IS_NEW });
}

export function changedAttachmentWrite(attachment: Attachment, orElse: Error): Write {
  return attachments.toPut(attachment, { condition: EXISTS, orElse });
}

export function attachmentDeletion(ref: AttachmentRef): Write {
  return attachments.toDelete(ref);
}
