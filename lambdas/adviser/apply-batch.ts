import { adviceSchema, applyAdviceCommand, type Advice } from '#shared/adviser/contracts';
import { conflict } from '#shared/api/errors';
import { toAmount } from '#shared/money/money';
import { defineBatchKind, namedLines } from '../batches/batch-kind';
import { orderIdOf, runLineOrder, type LineOrder } from '../bulk/line-order';
import { findOrder } from '../line-commands/order-store';
import { requireLine } from '../lines/line-access';
import { readLineUsage } from '../usage/usage-store';
import { loadOpenAdvice, renewAdviceStamp, saveApplied, stillHolds } from './advice-store';
import { hasPlanOrderSince } from './jobs';

function orderOf({ serviceLineNumber, clientId, advised, currency }: Advice): LineOrder {
  const { productId, blocks, monthlyPrice } = advised;
  return {
    serviceLineNumber,
    clientId,
    command: { type: 'change_package', productId, blocks, atNextCycle: true },
    shown: {
      price: [{ amount: toAmount(monthlyPrice, currency), currency }],
      applies: 'next_bill_date',
    },
  };
}

export const applyAdviceBatch = defineBatchKind({
  command: applyAdviceCommand,
  item: adviceSchema,
  permission: 'service:buy',
  topics: ['adviser', 'lines'],
  labelOf: ({ serviceLineNumber }) => serviceLineNumber,

  async plan({ edition, isForAll }, targets) {
    const open = await loadOpenAdvice();
    if (edition !== open.edition) throw conflict('The advice has changed. Please review it again.');
    const byLine = new Map(open.advice.map((advice) => [advice.serviceLineNumber, advice]));
    const items = (isForAll ? [...byLine.keys()] : namedLines(targets)).map((number) => {
      const advice = byLine.get(number);
      if (!advice) throw conflict(`There is no advice for ${number}`);
      return advice;
    });
    if (items.length === 0) throw conflict('There is no advice to apply');
    return { title: 'Apply plan advice', items };
  },

  prepare: async (_, principal) => async (advice, attempt) => {
    const { serviceLineNumber, currency, current, advised, saving } = advice;
    const orderId = orderIdOf(attempt);
    if (!(await findOrder(serviceLineNumber, orderId))) {
      const line = await requireLine(principal, serviceLineNumber);
      const cycleStart = (await readLineUsage(line))?.cycles.at(-1)?.start ?? 0;
      if (!stillHolds(advice, line) || (await hasPlanOrderSince(serviceLineNumber, cycleStart))) {
        return { status: 'skipped', message: 'This line has changed since the advice was given' };
      }
    }
    const outcome = await runLineOrder(principal, orderOf(advice), attempt);
    const effectiveAt = (await findOrder(serviceLineNumber, orderId))?.plan.effectiveAt;
    if (outcome.status === 'succeeded' && effectiveAt) {
      const promised = { serviceLineNumber, currency, current, advised, saving, effectiveAt };
      await saveApplied({ ...promised, cyclesMeasured: 0, realSaving: toAmount(0, currency) });
      await renewAdviceStamp();
    }
    return outcome;
  },
});
