import { AsyncLocalStorage } from 'node:async_hooks';
import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics } from '@aws-lambda-powertools/metrics';

const logger = new Logger();
const currentRequestId = new AsyncLocalStorage<string>();

type Details = Record<string, unknown>;

/** A fleet's worth of failures usually has one cause. */
const MAX_CAUSES = 5;

function causesOf(error: unknown): unknown[] {
  return error instanceof AggregateError ? error.errors.flatMap(causesOf) : [error];
}

/** Work done in parallel fails with an AggregateError, whose own message and stack say nothing. */
function withCauses(details: Details): Details {
  if (!(details.error instanceof AggregateError)) return details;
  return { ...details, causes: causesOf(details.error).slice(0, MAX_CAUSES) };
}

function writer(level: 'info' | 'warn' | 'error') {
  return (message: string, details: Details = {}) =>
    logger[level](message, { requestId: currentRequestId.getStore(), ...withCauses(details) });
}

/** Log ids and counts, never a request or reply body: those hold secrets and WiFi passwords. */
export const log = { info: writer('info'), warn: writer('warn'), error: writer('error') };

export function withRequestId<Result>(requestId: string, work: () => Result): Result {
  return currentRequestId.run(requestId, work);
}

/** Each metric name costs money every month, and so would each dimension value. */
export function recordMetric(
  name: string,
  value = 1,
  unit: 'Count' | 'Seconds' | 'Percent' = 'Count',
): void {
  const metrics = new Metrics();
  metrics.addMetric(name, unit, value);
  metrics.publishStoredMetrics();
}
