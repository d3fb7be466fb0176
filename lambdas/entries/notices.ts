import { SECOND } from '#shared/time/durations';
import { checkForNotices } from '../notices/check';
import { deliverPending } from '../notices/deliver';
import { announce } from '../platform/events';
import { lambdaHandler } from '../platform/handler';
import { acquireLease } from '../platform/lease';

/** Enough for a webhook to time out and for that to be recorded. */
const WIND_DOWN_MS = 20 * SECOND;

export const handler = lambdaHandler(async (_event: unknown, context) => {
  const timeLeft = context.getRemainingTimeInMillis();
  const until = Date.now() + timeLeft - WIND_DOWN_MS;
  // The lease outlasts the function, so two runs never overlap.
  const lease = await acquireLease('notices', timeLeft + 5 * SECOND);
  if (!lease) return;
  try {
    await checkForNotices().finally(async () => {
      if ((await deliverPending(until)) > 0) await announce(['alerts']);
    });
  } finally {
    await lease.release();
  }
});
