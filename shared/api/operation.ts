import * as z from 'zod';
import type { Permission } from '#shared/access/permissions';
import type { Topic } from '#shared/realtime/topics';

export const API_PREFIX = '/api/v1';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export const fileSchema = z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) });

/** One API operation. Its route, handler types, browser call and OpenAPI entry derive from this. */
export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  id: string;
  summary: string;
  method: Method;
  /** `{name}` parts come from the input; the rest is the query (GET, DELETE) or the JSON body. */
  path: string;
  permission: Permission | 'public';
  /** Refused to every API key, though a scope has the permission. */
  isForUsersOnly?: true;
  input: Input;
  output: Output;
  /** Set where the output is a `fileSchema`, whose bytes are the reply in place of JSON. */
  mediaType?: 'application/pdf' | 'text/csv';
  status?: 200 | 201 | 202;
  /** What a read depends on, or what a write changes. The browser refetches by these. */
  topics: readonly Topic[];
}

export function defineOperation<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

export function pathParameterNames(path: string): string[] {
  return path
    .split('/')
    .filter((segment) => segment.startsWith('{'))
    .map((segment) => segment.slice(1, -1));
}

export function hasBody(method: Method): boolean {
  return method !== 'GET' && method !== 'DELETE';
}

/** A reply's JSON, or the file that it is. */
export async function readReply(response: Response): Promise<unknown> {
  const name = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  return name ? { name, bytes: new Uint8Array(await response.arrayBuffer()) } : response.json();
}

/** Turns an operation's input into the path (below the API's origin) and body of a request. */
export function toHttpRequest(operation: Operation, input: unknown) {
  const fields = new Map<string, unknown>(Object.entries(input ?? {}));
  let path = API_PREFIX + operation.path;
  for (const name of pathParameterNames(operation.path)) {
    const value = String(fields.get(name));
    // API Gateway decodes these before routing, so such a value goes in the query or body.
    const fitsPath = !/[/?#%]/.test(value);
    path = path.replace(`{${name}}`, fitsPath ? encodeURIComponent(value) : '-');
    if (fitsPath) fields.delete(name);
  }
  if (hasBody(operation.method)) {
    return { path, body: JSON.stringify(Object.fromEntries(fields)) };
  }
  const query = new URLSearchParams();
  for (const [name, value] of fields) {
    if (value !== undefined && value !== null && value !== '') query.set(name, String(value));
  }
  // A plus for a space is a rule of forms, which API Gateway does not promise to apply.
  const search = query.toString().replaceAll('+', '%20');
  return { path: search ? `${path}?${search}` : path, body: undefined };
}
