import { DAY } from '#shared/time/durations';
import { restartLine } from '../../infra/simulator/billing/controls';
import { billDayAt, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';

export const [LOCAL] = PRODUCTS;

/** A line of $40 a month with 50 GB blocks at $25, opted out, whose cycle began ten days ago. */
export function startOnBlocks(portal, serviceLineNumber, count) {
  const blocks = [{ productId: LOCAL.blocks[0].productId, count }];
  const at = portal.clock.now() - 200 * DAY;
  restartLine(portal.store, serviceLineNumber, { productId: LOCAL.productReferenceId, blocks, at });
  const line = lines(portal.store).get(serviceLineNumber);
  const billDay = billDayAt(portal.clock.now() - 10 * DAY);
  lines(portal.store).put(serviceLineNumber, { ...line, billDay });
  setUsage(portal.store, serviceLineNumber, {});
}

/** Gigabytes by how many days ago they were used. */
export function use(portal, serviceLineNumber, byDaysAgo) {
  const days = Object.entries(byDaysAgo).map(([ago, priorityGB]) => [
    new Date(portal.clock.now() - Number(ago) * DAY).toISOString().slice(0, 10),
    { priorityGB },
  ]);
  setUsage(portal.store, serviceLineNumber, Object.fromEntries(days));
}
