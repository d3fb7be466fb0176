import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Method } from '#shared/api/operation';
import { SECOND } from '#shared/time/durations';
import { backoffMs } from '../platform/backoff';
import { log, recordMetric } from '../platform/log';
import { parseJson } from '../platform/parse-json';
import { numberSetting, setting } from '../platform/settings';
import { timeLeft } from './deadline';
import { failedWith, StarlinkError } from './errors';
import type { TokenCache } from './tokens';

type QueryValue = string | number | boolean | undefined;

export interface StarlinkCall {
  method: Method;
  /** Below `/api/public/v2`, with ids already percent-encoded. */
  path: string;
  query?: Record<string, QueryValue | QueryValue[]>;
  body?: object;
  /** Whether sending it twice is harmless. Only GET is, unless this says so. */
  repeatable?: boolean;
  timeoutMs?: number;
}

export interface Connection {
  tokens: TokenCache;
  /** No call starts or runs past this time. */
  deadline: number;
  spendBudget(waitUntil: number): Promise<void>;
}

const MAX_ATTEMPTS = 4;

const reasonsSchema = z.object({
  isValid: z.boolean().nullish(),
  errors: z.array(z.object({ errorMessage: z.string().nullish() })).nullish(),
});

function urlOf({ path, query = {} }: StarlinkCall): URL {
  const url = new URL(`${setting('STARLINK_ORIGIN')}/api/public/v2${path}`);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value !== undefined) url.searchParams.append(name, String(value));
    }
  }
  // A plus for a space is a rule of forms, which not every server applies to a query.
  url.search = url.search.replaceAll('+', '%20');
  return url;
}

function retryAfterMs(header: string | null): number {
  if (!header) return 0;
  const wait = /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? 0 : wait;
}

function noAnswer(call: StarlinkCall, message: string, status?: number): StarlinkError {
  if (call.repeatable ?? call.method === 'GET') {
    return new StarlinkError('unavailable', message, status, call.method !== 'GET');
  }
  return new StarlinkError('unknown_outcome', `${message}. It may have taken effect.`, status);
}

function failureOf(call: StarlinkCall, status: number, body: unknown): StarlinkError | null {
  const envelope = reasonsSchema.safeParse(body).data;
  if (status < 300 && envelope?.isValid !== false) return null;
  if (status === 401) return new StarlinkError('credentials', 'Starlink rejected our token', 401);
  if (status === 429) {
    return new StarlinkError('rate_limited', 'Starlink is limiting requests. Try again soon.', 429);
  }
  if (status >= 500 || status === 408) return noAnswer(call, `Starlink answered ${status}`, status);

  const stated = envelope?.errors?.flatMap((error) => error.errorMessage ?? []).join('; ');
  const fallback =
    status === 403 ? 'the service account lacks the permission for this' : `status ${status}`;
  return new StarlinkError('refused', `Starlink refused: ${stated || fallback}`, status);
}

function neverConnected(error: unknown): boolean {
  const cause = z.object({ cause: z.object({ code: z.string() }) }).safeParse(error).data?.cause;
  return ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'].includes(cause?.code ?? '');
}

async function exchange(call: StarlinkCall, token: string, deadline: number) {
  const limit = call.timeoutMs ?? numberSetting('STARLINK_TIMEOUT_MS', 15 * SECOND);
  const signal = AbortSignal.timeout(Math.min(limit, timeLeft(deadline)));
  try {
    const response = await fetch(urlOf(call), {
      method: call.method,
      // Starlink answers 403 to a POST or PUT without a JSON content type, body or not.
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: call.body && JSON.stringify(call.body),
      redirect: 'manual',
      signal,
    });
    return { response, body: parseJson(await response.text()) };
  } catch (error) {
    if (neverConnected(error))
      throw new StarlinkError('unavailable', 'Starlink could not be reached');
    throw noAnswer(call, 'Starlink did not answer');
  }
}

/** The budget is kept in DynamoDB. When that fails, callers must know that the call never left. */
async function takeFromBudget(connection: Connection, waitUntil: number): Promise<void> {
  try {
    timeLeft(connection.deadline);
    await connection.spendBudget(waitUntil);
  } catch (error) {
    if (error instanceof StarlinkError) throw error;
    log.error('The Starlink budget could not be counted', { error });
    throw new StarlinkError('unavailable', 'Starlink could not be called. Please try again.');
  }
}

/** Sends a call and resolves to its JSON reply. What may have taken effect is never repeated. */
export async function send(connection: Connection, call: StarlinkCall): Promise<unknown> {
  const { tokens, deadline } = connection;
  const maxWait = numberSetting('STARLINK_MAX_WAIT_MS', 75 * SECOND);
  const waitUntil = Math.min(deadline - 3 * SECOND, Date.now() + maxWait);
  let tokenRenewed = false;
  let unanswered: StarlinkError | undefined;
  // A 429 says that nothing changed, which is not so if an earlier attempt may have landed.
  const fail = (error: unknown): never => {
    throw (failedWith(error, 'rate_limited') && unanswered) || error;
  };

  for (let attempt = 0; ; attempt++) {
    await takeFromBudget(connection, waitUntil).catch(fail);
    let wait = backoffMs(attempt, numberSetting('STARLINK_BACKOFF_MS', SECOND), 30 * SECOND);
    try {
      const token = await tokens.get(deadline);
      const { response, body } = await exchange(call, token, deadline);
      const failure = failureOf(call, response.status, body);
      if (!failure) return body;
      // After a 403 too, so that replaced credentials are picked up.
      if (response.status === 401 || response.status === 403) tokens.discard(token);
      if (response.status === 401 && !tokenRenewed) {
        tokenRenewed = true;
        continue;
      }
      wait = Math.max(wait, retryAfterMs(response.headers.get('retry-after')));
      throw failure;
    } catch (error) {
      const isChange = call.method === 'PUT' || call.method === 'DELETE';
      if (call.repeatable && isChange && failedWith(error, 'unavailable')) unanswered = error;
      const mayRetry = failedWith(error, 'rate_limited', 'unavailable');
      if (mayRetry && attempt + 1 < MAX_ATTEMPTS && Date.now() + wait <= waitUntil) {
        await sleep(wait);
        continue;
      }
      const { method, path } = call;
      if (failedWith(error, 'refused')) {
        // Starlink's reason may quote what was sent, such as a WiFi password.
        log.warn('Starlink refused a call', { method, path, status: error.starlinkStatus });
      } else {
        log.warn('A Starlink call failed', { method, path, error });
        recordMetric('StarlinkErrors');
      }
      return fail(error);
    }
  }
}
