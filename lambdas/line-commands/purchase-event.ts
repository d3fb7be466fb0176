import { purchaseKindSchema } from '#shared/events/event';
import { eventWrite } from '../events/outbox';
import type { Write } from '../platform/dynamo';
import type { Order } from './order-store';

/** Null unless the order bought something. The plan's price is our cost, so it is left out. */
export function purchaseEventWrite(order: Order): Write | null {
  const { serviceLineNumber, orderId, clientId, outcome, plan } = order;
  const kind = purchaseKindSchema.safeParse(order.type).data;
  if (!kind || !serviceLineNumber || outcome !== 'done') return null;
  const { productId, count, effectiveAt } = plan;
  return eventWrite({
    type: 'purchase.made',
    subject: { type: 'line', id: serviceLineNumber },
    clientId,
    data: { serviceLineNumber, orderId, kind, productId, count, effectiveAt },
  });
}
