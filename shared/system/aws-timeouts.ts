import { SECOND } from '#shared/time/durations';

/**
 * For every AWS SDK client. By default one waits for ever, and only warns of a time-out that is set.
 * Three attempts fit within an API request.
 */
export const AWS_TIMEOUTS = {
  requestHandler: { requestTimeout: 8 * SECOND, throwOnRequestTimeout: true },
};
