import { gzipSync } from 'node:zlib';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import * as z from 'zod';
import { isStaff, rolesWith, type Permission } from '#shared/access/permissions';
import {
  levelTooLow,
  may,
  narrowedTo,
  userPrincipal,
  type Principal,
} from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { fileSchema } from '#shared/api/operation';
import type { Profile } from '#shared/users/contracts';
import { claimsSchema, isRevoked, type Revocations } from '#shared/users/sessions';
import { lambdaHandler } from './handler';
import { matchRoute, readInput } from './http-input';
import { log, recordMetric, withRequestId } from './log';
import type { Route } from './route';

/** Reads a user's role, state and clients as they are now: a token outlives changes to them. */
type FindProfile = (userId: string) => Promise<(Profile & Revocations) | null>;

const authorizedContextSchema = z.object({
  authorizer: z.object({ jwt: z.object({ claims: claimsSchema }) }),
});

async function authorize(
  event: APIGatewayProxyEventV2,
  permission: Permission,
  findProfile?: FindProfile,
): Promise<Principal> {
  const context = authorizedContextSchema.safeParse(event.requestContext);
  if (!context.success) throw new ApiError(401, 'unauthenticated', 'Please sign in to continue');
  const { claims } = context.data.authorizer.jwt;
  const user = await findProfile?.(claims.sub);
  if (!user) throw new ApiError(403, 'no_profile', 'This user has no profile in the portal');
  if (!user.enabled) throw new ApiError(403, 'user_disabled', 'This account is disabled');
  if (isRevoked(claims, user)) {
    throw new ApiError(401, 'unauthenticated', 'This session has ended. Please sign in again.');
  }
  const caller = userPrincipal(user, claims.origin_jti);
  if (may(caller, permission)) return narrowedTo(caller, permission);
  if (!isStaff(user.role) && rolesWith(permission).includes(user.role)) throw levelTooLow(user);
  throw new ApiError(403, 'forbidden', 'Your role does not allow this');
}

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

export function httpApi(routes: Route[], findProfile?: FindProfile) {
  const answer = async (event: APIGatewayProxyEventV2) => {
    const { http, requestId } = event.requestContext;
    try {
      const { route, parameters } = matchRoute(routes, http.method, event.rawPath);
      const { permission, mediaType, status = 200 } = route.operation;
      const caller =
        permission === 'public' ? null : await authorize(event, permission, findProfile);
      const input = readInput(route.operation, event, parameters);
      const output = await route.run(input, caller);
      return mediaType ? fileReply(mediaType, output) : reply(event, status, output);
    } catch (error) {
      const { status, code, message, fields } = toApiError(error, event);
      return reply(event, status, { error: { code, message, fields, requestId } });
    }
  };
  return lambdaHandler((event: APIGatewayProxyEventV2) =>
    withRequestId(event.requestContext.requestId, () => answer(event)),
  );
}
