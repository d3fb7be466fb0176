import { SECOND } from '#shared/time/durations';
import { lambdaHandler } from '../platform/handler';
import { dispatchRequests } from '../requests/dispatcher';
import { publishOutcomes } from '../requests/publish-outcomes';

/** Its event, a wake-up or the schedule, says nothing: the table holds what there is to do. */
export const handler = lambdaHandler(async (_event: unknown, context) => {
  const until = Date.now() + context.getRemainingTimeInMillis() - 5 * SECOND;
  try {
    await dispatchRequests();
  } finally {
    await publishOutcomes(until);
  }
});
