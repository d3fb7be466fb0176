import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import { log, withRequestId } from './log';

/** Wraps every function's entry: log lines carry the request id, and a crash is logged once. */
export function lambdaHandler<Event, Result>(
  handle: (event: Event, context: Context) => Promise<Result>,
) {
  return middy<Event, Result>()
    .onError(({ error, context }) => {
      log.error('Invocation failed', { error, requestId: context.awsRequestId });
    })
    .handler((event, context) => withRequestId(context.awsRequestId, () => handle(event, context)));
}
