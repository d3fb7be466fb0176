import { addMonths, monthAt } from '#shared/statements/calendar';
import { DAY, toIso } from '#shared/time/durations';
import { addPool, placeOrder, reviseUsage } from '../simulator/billing/controls';
import { cycleAt } from '../simulator/plans';
import { lines, type SimLine } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import type { Store } from '../simulator/store';

const POOL_ID = 'example-pool';

/** Lines that no step changes. Pooled ones are on Local Priority, and the revised one is opted in. */
const POSITIONS = { pooled: [16, 28, 40, 52], ended: 29, upgraded: 30, revised: 33 };

/** The cycle that is on last month's statements. */
export function billedCycle(line: SimLine, now: number) {
  return cycleAt(line, Date.parse(addMonths(monthAt(now), -1)));
}

/** Members join as the cycle begins, so that its invoice names the pool. */
function openPool(store: Store, members: SimLine[], now: number): void {
  const [first] = members;
  if (!first) return;
  const from = billedCycle(first, now).start;
  const blocks = [{ productId: 'demo-local-priority-500gb-block-usd', count: 2 }];
  addPool(store, first.accountNumber, {
    dataPoolId: POOL_ID,
    nickname: 'Example Pool',
    blocks,
    from,
  });
  for (const { serviceLineNumber, startDate } of members) {
    const at = Math.max(from - 1, Date.parse(startDate ?? '') || 0);
    placeOrder(store, serviceLineNumber, { kind: 'recurring', dataPoolId: POOL_ID }, at);
  }
}

/** Gives last month a shared pool, an upgrade and an early end, before the portal connects. */
export function addBillingHistory({ store, now }: Simulator): void {
  const fleet = lines(store).all();
  const members = POSITIONS.pooled.flatMap((position) => fleet[position] ?? []);
  openPool(store, members, now());

  const [ended, upgraded] = [fleet[POSITIONS.ended], fleet[POSITIONS.upgraded]];
  if (!ended || !upgraded) return;
  const at = billedCycle(ended, now()).end - 10 * DAY;
  placeOrder(store, ended.serviceLineNumber, { kind: 'cancel', endNow: true }, at);
  const productId = 'demo-business-fixed-2tb-usd';
  placeOrder(store, upgraded.serviceLineNumber, { kind: 'product', productId }, at);
}

/** Starlink finds more usage in a cycle of last month. Gives the line, if the fleet has it. */
export function reviseLastMonth({ store, now }: Simulator): string | undefined {
  const line = lines(store).all()[POSITIONS.revised];
  if (!line) return undefined;
  const day = toIso(billedCycle(line, now()).end - DAY).slice(0, 10);
  reviseUsage(store, line.serviceLineNumber, day, { priorityGB: 1010 }, now());
  return line.serviceLineNumber;
}
