import { SECOND } from '#shared/time/durations';
import { announce } from '../platform/events';
import { lambdaHandler } from '../platform/handler';
import { acquireLease } from '../platform/lease';
import { fanOut } from '../webhooks/fan-out';
import { sendDue } from '../webhooks/send';

/** With a last round's time-out, a run ends before the next minute's begins. */
const FAN_OUT_MS = 20 * SECOND;
const RUN_MS = 45 * SECOND;

export const handler = lambdaHandler(async (_event: unknown, context) => {
  const startedAt = Date.now();
  // The lease outlasts the function, so two runs never overlap.
  const lease = await acquireLease('webhooks', context.getRemainingTimeInMillis() + 5 * SECOND);
  if (!lease) return;
  try {
    await fanOut(startedAt + FAN_OUT_MS).finally(async () => {
      if (await sendDue(startedAt + RUN_MS)) await announce(['webhooks']);
    });
  } finally {
    await lease.release();
  }
});
