import * as z from 'zod';
import {
  attachmentSchema,
  clientPriceSchema,
  rateSchema,
  type Attachment,
} from '#shared/statements/price-contracts';
import { listAccounts } from '../accounts/account-store';
import { productsOf } from '../catalog/product-store';
import type { Write } from '../platform/dynamo';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';
import { listPriceItems } from '../pricing/price-store';
import type { PriceRules } from './price-book';

function collection<Rule extends Record<string, unknown>>(pk: string, schema: z.ZodType<Rule>) {
  return {
    list: () => mainTable.query({ pk }, schema),
    find: (id: string) => mainTable.get({ pk, sk: id }, schema),
    write: (sk: string, rule: Rule | null): Write =>
      rule ? mainTable.toPut({ ...rule, pk, sk }) : mainTable.toDelete({ pk, sk }),
  };
}

export const defaultItems = collection(
  'STATEMENT_DEFAULTS',
  z.object({ productKey: z.string(), itemId: z.string() }),
);
export const clientPrices = collection('STATEMENT_CLIENT_PRICES', clientPriceSchema);
export const exchangeRates = collection('STATEMENT_RATES', rateSchema);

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
  };
}

const ATTACHMENTS = 'STATEMENT_ATTACHMENTS';

type AttachmentRef = Pick<Attachment, 'serviceLineNumber' | 'itemId' | 'firstDay'>;

/** A repeated request makes the same key, so it cannot attach twice. */
function attachmentKey({ serviceLineNumber, itemId, firstDay }: AttachmentRef) {
  return { pk: ATTACHMENTS, sk: `${serviceLineNumber}#${itemId}#${firstDay}` };
}

export function listAttachments(serviceLineNumber?: string): Promise<Attachment[]> {
  const prefix = serviceLineNumber && `${serviceLineNumber}#`;
  return mainTable.query({ pk: ATTACHMENTS, prefix }, attachmentSchema);
}

export function findAttachment(ref: AttachmentRef): Promise<Attachment | null> {
  return mainTable.get(attachmentKey(ref), attachmentSchema);
}

export function newAttachmentWrite(attachment: Attachment): Write {
  return mainTable.toPut({ ...attachmentKey(attachment), ...attachment }, { condition: IS_NEW });
}

export function changedAttachmentWrite(attachment: Attachment, orElse: Error): Write {
  const item = { ...attachmentKey(attachment), ...attachment };
  return mainTable.toPut(item, { condition: EXISTS, orElse });
}

export function attachmentDeletion(ref: AttachmentRef): Write {
  return mainTable.toDelete(attachmentKey(ref));
}
