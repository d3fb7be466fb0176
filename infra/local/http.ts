import type { IncomingMessage, ServerResponse } from 'node:http';
import * as z from 'zod';
import { AwsError } from './service';

/** API Gateway's limit, and more than any other service takes. */
const MAX_REQUEST_BYTES = 10 * 1024 * 1024;

/** The request's body, or null if it is too large. */
export async function readBody(request: IncomingMessage): Promise<Buffer | null> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of request) {
    size += part.length;
    if (size <= MAX_REQUEST_BYTES) parts.push(part);
  }
  return size <= MAX_REQUEST_BYTES ? Buffer.concat(parts) : null;
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

function parseInput(body: Buffer | null): unknown {
  if (!body) throw new AwsError('RequestEntityTooLargeException', 'The request is too large', 413);
  try {
    return JSON.parse(body.toString() || '{}');
  } catch {
    return body.toString();
  }
}

/** Answers in AWS's JSON protocols: the action is in `X-Amz-Target`, an error's type in the body. */
export async function answerAwsJson(
  request: IncomingMessage,
  response: ServerResponse,
  handle: (call: { action: string; input: unknown }) => unknown,
): Promise<void> {
  const headers = { 'content-type': 'application/x-amz-json-1.0' };
  try {
    const action = String(request.headers['x-amz-target'] ?? '').replace(/^.*\./, '');
    const input = parseInput(await readBody(request));
    sendJson(response, 200, (await handle({ action, input })) ?? {}, headers);
  } catch (thrown) {
    const error =
      thrown instanceof z.ZodError
        ? new AwsError('InvalidParameterException', z.prettifyError(thrown))
        : thrown;
    if (!(error instanceof AwsError)) throw error;
    const body = { __type: error.type, message: error.message, ...error.details };
    sendJson(response, error.status, body, { ...headers, 'x-amzn-errortype': error.type });
  }
}
