import * as z from 'zod';

export const errorBodySchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    fields: z.record(z.string(), z.string()).optional(),
    requestId: z.string().optional(),
  }),
});

/** A failure that is meant for the caller: thrown by handlers, and again by the browser's client. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly fields?: Record<string, string>,
  ) {
    super(message);
  }
}

export class TooManyCalls extends ApiError {
  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super(429, 'rate_limited', message);
  }
}

export function notFound(what: string): ApiError {
  return new ApiError(404, 'not_found', `${what} not found`);
}

export function conflict(message: string, fields?: Record<string, string>): ApiError {
  return new ApiError(409, 'conflict', message, fields);
}

export function invalidField(field: string, message: string): ApiError {
  return new ApiError(400, 'invalid_input', message, { [field]: message });
}

export function invalidInput(error: z.ZodError): ApiError {
  const fields = new Map<string, string>();
  for (const issue of error.issues.slice(0, 20)) {
    const field = issue.path.map(String).join('.') || 'body';
    if (!fields.has(field)) fields.set(field, issue.message);
  }
  const message = [...fields].map(([field, problem]) => `${field}: ${problem}`).join('; ');
  return new ApiError(400, 'invalid_input', message, Object.fromEntries(fields));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
