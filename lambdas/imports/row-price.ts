import Big from 'big.js';
import { may, type Principal } from '#shared/access/principal';
import { ApiError, invalidField } from '#shared/api/errors';
import type { ImportRow } from '#shared/imports/contracts';
import { priceItemOf } from '#shared/imports/read-prices';
import type { PriceItem } from '#shared/pricing/contracts';
import { dateOf, dayOf } from '#shared/statements/calendar';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { listPriceItems } from '../pricing/price-store';
import { addPriceItem, type NewPriceItem } from '../pricing/save-item';
import { attachToLine } from '../statements/attach-item';
import { loadMonths } from '../statements/month-store';
import { listAttachments } from '../statements/rule-store';

function isSame(item: PriceItem, wanted: NewPriceItem): boolean {
  const { name, currency, billing, active, price } = wanted;
  const isAlike = item.name === name && item.currency === currency && item.billing === billing;
  return isAlike && item.active === active && new Big(item.price).eq(price);
}

/** Without a date, a price never reaches back into a month that was closed. */
async function firstDayOf(row: ImportRow, line: Line, clientId: string): Promise<string> {
  if (row.effectiveDate) return dateOf(dayOf(row.effectiveDate));
  const heldFrom = line.clientId === clientId ? line.assignments.at(-1)?.from : undefined;
  const isUnbilled = (await loadMonths()).finalised.length === 0;
  return dateOf(dayOf(heldFrom && isUnbilled ? heldFrom : toIso(Date.now())));
}

async function ownPriceOf({ serviceLineNumber, clientId }: Line) {
  return (await listAttachments(serviceLineNumber)).find(
    (each) => each.replacesPlan && each.clientId === clientId && each.lastDay === null,
  );
}

/**
 * A row's price becomes a monthly item in place of its line's plan price. Rows of one name and price
 * share the item, and a line that has a price of its own keeps it.
 */
export function rowPricer(caller: Principal) {
  let priceList: PriceItem[] | undefined;

  return async (row: ImportRow, line: Line | undefined, warnings: string[]) => {
    if (!row.monthlyPrice) return null;
    if (!may(caller, 'billing:manage')) {
      throw new ApiError(403, 'forbidden', 'Importing prices needs an admin, or the Finance grant');
    }
    if (!line) throw invalidField('monthlyPrice', 'A monthly price needs a service line or a kit');
    const wanted = priceItemOf(row);
    if (!wanted.success) {
      throw invalidField('monthlyPrice', `Monthly price: ${wanted.error.issues[0]?.message}`);
    }
    const items = (priceList ??= await listPriceItems());
    const listed = items.find((item) => isSame(item, wanted.data));
    const own = line.clientId ? await ownPriceOf(line) : undefined;
    if (own) {
      if (own.itemId !== listed?.itemId) {
        warnings.push(`The price is not used: the line keeps its own, ${own.itemName}.`);
      }
      return null;
    }

    return async (clientId: string): Promise<boolean> => {
      const item = listed ?? (await addPriceItem(caller, wanted.data));
      if (!listed) items.push(item);
      const terms = {
        itemId: item.itemId,
        itemName: item.name,
        billing: item.billing,
        firstDay: await firstDayOf(row, line, clientId),
        lastDay: null,
        quantity: 1,
        replacesPlan: true,
      };
      const refusal = await attachToLine({ ...line, clientId }, terms, caller);
      if (refusal) warnings.push(`The price is not used: ${refusal}.`);
      return refusal === null;
    };
  };
}
