import { syncProducts } from '#shared/catalog/contracts';
import { setMarkup } from '#shared/statements/terms-contracts';
import { DAY, toIso } from '#shared/time/durations';
import { startUsageRound } from '#shared/usage/contracts';
import { restartLine } from '../../infra/simulator/billing/controls';
import { PRODUCTS } from '../../infra/simulator/plans';
import { setUsage } from '../../infra/simulator/usage/controls';

/**
 * Fifteen days into the cycle, the first four lines have 100 GB each for $90 a month, sold at 20%
 * more. They have used 80, 120, 55 and 10 GB, and the other lines nothing.
 */
export async function stageFleet(portal) {
  const now = portal.clock.now();
  const day = toIso(now - 2 * DAY).slice(0, 10);
  const [{ productReferenceId: productId, blocks }] = PRODUCTS;
  for (const [position, { serviceLineNumber }] of portal.lines.entries()) {
    const priorityGB = [80, 120, 55, 10][position];
    setUsage(portal.store, serviceLineNumber, priorityGB ? { [day]: { priorityGB } } : {});
    if (!priorityGB) continue;
    const data = [{ productId: blocks[0].productId, count: 2 }];
    restartLine(portal.store, serviceLineNumber, { productId, blocks: data, at: now - 90 * DAY });
  }
  await portal.connect();
  await portal.admin(syncProducts);
  await portal.admin(startUsageRound);
  await portal.admin(setMarkup, { percent: '20' });
  await portal.settle();
  await portal.fire('telemetry');
}
