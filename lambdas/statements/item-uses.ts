import { getPriceItemUses } from '#shared/pricing/contracts';
import { toIso } from '#shared/time/durations';
import { route } from '../platform/route';
import { sellablesOf } from './price-book';
import { clientPrices, defaultItems, listAllProducts, listAttachments } from './rule-store';

export const itemUsesRoute = route(getPriceItemUses, async ({ itemId }) => {
  const [defaults, products, prices, attachments] = await Promise.all([
    defaultItems.list(),
    listAllProducts(),
    clientPrices.list(),
    listAttachments(),
  ]);
  const names = new Map(sellablesOf(products).map(({ productKey, name }) => [productKey, name]));
  const isThisItem = (rule: { itemId: string }) => rule.itemId === itemId;
  const today = toIso(Date.now()).slice(0, 10);
  const attached = attachments.filter(isThisItem);
  const running = attached.filter(({ lastDay }) => (lastDay ?? today) >= today);
  const countLines = (among: typeof attached) =>
    new Set(among.map((each) => each.serviceLineNumber)).size;
  return {
    products: defaults
      .filter(isThisItem)
      .map(({ productKey }) => names.get(productKey) ?? productKey),
    clientPriceCount: prices.filter(isThisItem).length,
    lineCount: countLines(running),
    formerLineCount: countLines(attached) - countLines(running),
  };
});
