import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import { log, withRequestId } from './log';

/** Wraps every function's entry: log lines carry the request id, and a crash is logged once. */
export function lambdaHandler<Event, Result>(
  handle: (event: Event, context: Context) => Promise<Result>,
) {
  // Lambda ends a function that runs out of time. If middy threw just before, the work would be
  // frozen instead, and go on in a later invocation after its lease has ended.
  return middy<Event, Result>({ timeoutEarlyInMillis: 0 })
    .onError(({ error, context }) => {
      log.error('Invocation failed', { error, requestId: context.awsRequestId });
    })
    .handler((event, context) => withRequestId(context.awsRequestId, () => handle(event, context)));
}
