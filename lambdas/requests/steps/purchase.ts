import { scopeOfNewLine } from '../../line-commands/commands/open-line';
import { findFormat1Intent } from '../../line-commands/format-1-orders';
import { findOrder, type Order } from '../../line-commands/order-store';
import type { StoredRequest } from '../request';
import type { StepRun } from './step';

/** The same through every retry and resume, until an admin says that nothing was bought. */
function orderIdOf({ reference, facts }: StoredRequest): string {
  return `request#${reference}#${facts.reorders ?? 0}`;
}

/** The order that opens or resumes the request's line, unless none was sent or Starlink refused it. */
export async function findPurchase(request: StoredRequest) {
  const { message, facts } = request;
  const scope =
    message.type === 'activation'
      ? scopeOfNewLine(facts.addressReferenceId ?? '')
      : message.serviceLineNumber;
  const order = await findOrder(scope, orderIdOf(request));
  if (order?.outcome === 'refused') return null;
  if (order)
    return { confirmedLine: order.outcome === 'unconfirmed' ? null : order.serviceLineNumber };
  const intent = await findFormat1Intent(orderIdOf(request));
  return intent && { confirmedLine: intent.outcome ?? null };
}

/** Places a request's one billed order, and keeps `lineRequested` only while it may have been taken. */
export async function purchase(run: StepRun, place: (orderId: string) => Promise<Order>) {
  try {
    return await place(orderIdOf(run.request));
  } catch (error) {
    if (run.request.facts.lineRequested && !(await findPurchase(run.request))) {
      await run.save({ lineRequested: false });
    }
    throw error;
  }
}
