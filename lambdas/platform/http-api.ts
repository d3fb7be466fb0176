import { gzipSync } from 'node:zlib';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { ApiError, TooManyCalls } from '#shared/api/errors';
import { fileSchema } from '#shared/api/operation';
import { authorize, type Callers } from './authorize';
import { lambdaHandler } from './handler';
import { matchRoute, readInput } from './http-input';
import { log, recordMetric, withRequestId } from './log';
import type { Route } from './route';

const PRIVATE_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

/** HTTP APIs do not compress, so the function does. */
function reply(
  event: APIGatewayProxyEventV2,
  statusCode: number,
  value: unknown,
): APIGatewayProxyStructuredResultV2 {
  const body = JSON.stringify(value);
  const headers = { ...PRIVATE_HEADERS, 'content-type': 'application/json; charset=utf-8' };
  if (body.length < 1024 || !event.headers['accept-encoding']?.includes('gzip')) {
    return { statusCode, headers, body };
  }
  return {
    statusCode,
    headers: { ...headers, 'content-encoding': 'gzip' },
    body: gzipSync(body).toString('base64'),
    isBase64Encoded: true,
  };
}

function fileReply(mediaType: string, file: unknown): APIGatewayProxyStructuredResultV2 {
  const { name, bytes } = fileSchema.parse(file);
  const headers = {
    ...PRIVATE_HEADERS,
    'content-type': mediaType,
    'content-disposition': `attachment; filename="${name}"`,
  };
  const body = Buffer.from(bytes).toString('base64');
  return { statusCode: 200, headers, body, isBase64Encoded: true };
}

function toApiError(error: unknown, event: APIGatewayProxyEventV2): ApiError {
  if (error instanceof ApiError) return error;
  log.error('Request failed', { error, path: event.rawPath });
  recordMetric('ApiErrors');
  const message = `An unexpected error occurred (request ${event.requestContext.requestId})`;
  return new ApiError(500, 'internal', message);
}

export function httpApi(routes: Route[], callers?: Callers) {
  const answer = async (event: APIGatewayProxyEventV2) => {
    const { http, requestId } = event.requestContext;
    try {
      const { route, parameters } = matchRoute(routes, http.method, event.rawPath);
      const { mediaType, status = 200 } = route.operation;
      const caller = await authorize(event, route.operation, callers);
      const input = readInput(route.operation, event, parameters);
      const output = await route.run(input, caller);
      return mediaType ? fileReply(mediaType, output) : reply(event, status, output);
    } catch (error) {
      const { status, code, message, fields } = toApiError(error, event);
      const refusal = reply(event, status, { error: { code, message, fields, requestId } });
      if (!(error instanceof TooManyCalls)) return refusal;
      const headers = { ...refusal.headers, 'retry-after': String(error.retryAfterSeconds) };
      return { ...refusal, headers };
    }
  };
  return lambdaHandler((event: APIGatewayProxyEventV2) =>
    withRequestId(event.requestContext.requestId, () => answer(event)),
  );
}
