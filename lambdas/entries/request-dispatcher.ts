import { SECOND } from '#shared/time/durations';
import { askOutcomes } from '../asks/workflow-outcomes';
import { relayEvents } from '../events/relay';
import { lambdaHandler } from '../platform/handler';
import { dispatchRequests } from '../requests/dispatcher';
import { adoptUnsentOutcomes } from '../requests/outbox-store';
import { outcomePublisher } from '../requests/publish-outcomes';
import { restoreOnPayment } from '../suspension/payment-consumer';
import { wakeWebhooks } from '../webhooks/wake';

/** Everything that acts on business events. */
const CONSUMERS = [outcomePublisher, askOutcomes, restoreOnPayment];

/** Its event, a wake-up or the schedule, says nothing: the table holds what there is to do. */
export const handler = lambdaHandler(async (_event: unknown, context) => {
  const until = Date.now() + context.getRemainingTimeInMillis() - 5 * SECOND;
  try {
    await dispatchRequests();
  } finally {
    await adoptUnsentOutcomes(until)
      .finally(() => relayEvents(CONSUMERS, until))
      .finally(wakeWebhooks);
  }
});
