import { randomUUID } from 'node:crypto';
import type { Principal } from '#shared/access/principal';
import type { AuditVerb } from '#shared/audit/actions';
import { toAmount } from '#shared/money/money';
import type { PriceItem } from '#shared/pricing/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { priceItemWrite } from './price-store';

export type NewPriceItem = Omit<PriceItem, 'itemId' | 'version' | 'createdAt' | 'updatedAt'>;

export function entryFor(caller: Principal, verb: AuditVerb<'price_item'>, { itemId }: PriceItem) {
  const subject = { type: 'price_item', id: itemId };
  return { actor: actorOf(caller), action: `price_item.${verb}` as const, subject };
}

export async function savePriceItem(
  caller: Principal,
  item: PriceItem,
  before?: PriceItem,
): Promise<PriceItem> {
  const after = {
    ...item,
    description: item.description || null,
    price: toAmount(item.price, item.currency),
  };
  const entry = entryFor(caller, before ? 'updated' : 'created', after);
  await commit([priceItemWrite(after), auditWrite({ ...entry, before, after })]);
  await announce(['pricing']);
  return after;
}

export function addPriceItem(caller: Principal, fields: NewPriceItem): Promise<PriceItem> {
  const now = toIso(Date.now());
  const item = { ...fields, itemId: randomUUID(), version: 1, createdAt: now, updatedAt: now };
  return savePriceItem(caller, item);
}
