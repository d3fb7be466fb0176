import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import * as z from 'zod';
import { isStaff, rolesWith, type Permission } from '#shared/access/permissions';
import {
  levelTooLow,
  may,
  narrowedTo,
  userPrincipal,
  type Principal,
} from '#shared/access/principal';
import { permissionsOfKey, scopesWith } from '#shared/access/scopes';
import { ApiError } from '#shared/api/errors';
import type { Operation } from '#shared/api/operation';
import type { Profile } from '#shared/users/contracts';
import { bearerSchema, isRevoked, type Bearer, type Revocations } from '#shared/users/sessions';

/** Reads a caller's role, state and clients as they are now: a token outlives changes to them. */
export interface Callers {
  findProfile(userId: string): Promise<(Profile & Revocations) | null>;
  admitKey(keyId: string): Promise<Principal>;
}

const authorizedContextSchema = z.object({ authorizer: z.object({ lambda: bearerSchema }) });

async function principalOf(bearer: Bearer, callers: Callers): Promise<Principal> {
  if ('keyId' in bearer) return callers.admitKey(bearer.keyId);
  const user = await callers.findProfile(bearer.sub);
  if (!user) throw new ApiError(403, 'no_profile', 'This user has no profile in the portal');
  if (!user.enabled) throw new ApiError(403, 'user_disabled', 'This account is disabled');
  if (isRevoked(bearer, user)) {
    throw new ApiError(401, 'unauthenticated', 'This session has ended. Please sign in again.');
  }
  return userPrincipal(user, bearer.origin_jti);
}

const forbidden = (message: string) => new ApiError(403, 'forbidden', message);

const NOT_FOR_KEYS = 'An API key cannot do this. Only a signed-in user can';

function refusalOf(caller: Principal, permission: Permission): ApiError {
  if (caller.kind === 'key') {
    const scopes = scopesWith(permission);
    if (scopes.length === 0) return forbidden(NOT_FOR_KEYS);
    const clientId = caller.clientIds?.[0] ?? null;
    if (permissionsOfKey({ scopes, clientId }, caller.maker).includes(permission)) {
      return forbidden(`This needs a key with the scope ${scopes.join(' or ')}`);
    }
    return forbidden("This is beyond the key's client, or what the user who made it may do");
  }
  const isOfLevel =
    caller.kind === 'user' &&
    !isStaff(caller.user.role) &&
    rolesWith(permission).includes('client');
  return isOfLevel ? levelTooLow(caller.user) : forbidden('Your role does not allow this');
}

/** The caller of an operation, narrowed to its permission. Null for a public one. */
export async function authorize(
  event: APIGatewayProxyEventV2,
  { permission, isForUsersOnly }: Operation,
  callers?: Callers,
): Promise<Principal | null> {
  if (permission === 'public') return null;
  const context = authorizedContextSchema.safeParse(event.requestContext);
  if (!context.success || !callers) {
    throw new ApiError(401, 'unauthenticated', 'Please sign in to continue');
  }
  const caller = await principalOf(context.data.authorizer.lambda, callers);
  if (isForUsersOnly && caller.kind === 'key') throw forbidden(NOT_FOR_KEYS);
  if (!may(caller, permission)) throw refusalOf(caller, permission);
  return narrowedTo(caller, permission);
}
