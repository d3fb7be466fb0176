import type * as z from 'zod';
import { ApiError, errorBodySchema } from '#shared/api/errors';
import { readReply, toHttpRequest, type Operation } from '#shared/api/operation';
import { cognito } from './cognito/service';
import type { Host } from './service';

export type ApiCaller = <Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  input: z.input<Input>,
) => Promise<z.output<Output>>;

/** A fresh token for a user, without their password. Only the host's own process can do this. */
export async function tokenFor(host: Host, email: string): Promise<string> {
  const { users, tokens } = cognito.of(host);
  return tokens.accessToken(users.require(email));
}

/** Calls the portal's API over HTTP as a user. A failure is thrown as an `ApiError`. */
export function callerFor(host: Host, email: string): ApiCaller {
  return callerWith(host, () => tokenFor(host, email));
}

/** As `callerFor`, with an API key's secret. */
export function keyCallerFor(host: Host, secret: string): ApiCaller {
  return callerWith(host, async () => secret);
}

function callerWith(host: Host, token: () => Promise<string>): ApiCaller {
  return async (operation, input) => {
    const { path, body } = toHttpRequest(operation, input);
    const response = await fetch(host.origin + path, {
      method: operation.method,
      headers: { authorization: `Bearer ${await token()}` },
      body,
    });
    const reply = await readReply(response);
    if (response.ok) return operation.output.parse(reply);
    const error = errorBodySchema.safeParse(reply).data?.error;
    const message = error?.message ?? `${operation.id} answered ${response.status}`;
    throw new ApiError(response.status, error?.code ?? 'gateway', message, error?.fields);
  };
}
