import { fetchAuthSession } from 'aws-amplify/auth';
import type * as z from 'zod';
import { ApiError, errorBodySchema } from '#shared/api/errors';
import { readReply, toHttpRequest, type Operation } from '#shared/api/operation';
import { config } from './config';

const refusalListeners = new Set<(operation: Operation) => void>();

/** A 401 or 403 may mean that the session or the user's access has changed. */
export function onAccessRefused(listener: (operation: Operation) => void): void {
  refusalListeners.add(listener);
}

function reportRefusal(operation: Operation): void {
  for (const listener of refusalListeners) listener(operation);
}

function unreachable(): never {
  throw new ApiError(0, 'network', 'The portal could not be reached. Check your connection.');
}

/** A write that left and got no answer from a handler may have been carried out all the same. */
function noReply(status: number): ApiError {
  return new ApiError(
    status,
    'no_reply',
    'The portal did not answer, so the outcome is not known.',
  );
}

async function send(operation: Operation, input: unknown, forceRefresh: boolean) {
  const token = (await fetchAuthSession({ forceRefresh }).catch(unreachable)).tokens?.accessToken;
  if (!token) {
    reportRefusal(operation);
    throw new ApiError(401, 'unauthenticated', 'Please sign in to continue');
  }
  const { path, body } = toHttpRequest(operation, input);
  const mayTakeEffect = operation.method !== 'GET' && navigator.onLine;
  return fetch(config().apiOrigin + path, {
    method: operation.method,
    headers: {
      authorization: `Bearer ${token}`,
      ...(body && { 'content-type': 'application/json' }),
    },
    body,
  }).catch(() => {
    if (mayTakeEffect) throw noReply(0);
    return unreachable();
  });
}

/** For a read by the id in the page's address, where a malformed id names nothing either. */
export function isNotFound(error: Error | null): boolean {
  return error instanceof ApiError && [400, 404].includes(error.status);
}

/** Calls an operation as the signed-in user. A failure is thrown as an `ApiError`. */
export async function callApi<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  input: z.input<Input>,
): Promise<z.output<Output>> {
  let response = await send(operation, input, false);
  // The gateway refused the token before any handler ran, so even a write is safe to send again.
  if (response.status === 401) response = await send(operation, input, true);

  const reply = await readReply(response).catch(() => null);
  if (response.ok) return operation.output.parse(reply);
  if (response.status === 401 || response.status === 403) reportRefusal(operation);
  const error = errorBodySchema.safeParse(reply).data?.error;
  // The gateway gave up on a handler that may still be running.
  if (!error && response.status >= 500 && operation.method !== 'GET')
    throw noReply(response.status);
  const message = error?.message ?? `An unexpected error occurred (${response.status})`;
  throw new ApiError(response.status, error?.code ?? 'gateway', message, error?.fields);
}
