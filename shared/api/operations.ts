import { accountOperations } from '#shared/accounts/contracts';
import { clientOperations } from '#shared/clients/contracts';
import { fleetOperations } from '#shared/fleet/contracts';
import { systemOperations } from '#shared/system/contracts';
import { userOperations } from '#shared/users/contracts';
import type { Operation } from './operation';

export const operations: Operation[] = [
  ...systemOperations,
  ...accountOperations,
  ...fleetOperations,
  ...clientOperations,
  ...userOperations,
];

export type ApiFunction = 'public-api' | 'admin-api' | 'api';

/** Paths served by the one API function that may change Cognito users and the Starlink secret. */
export const ADMIN_API_ROOTS = ['accounts', 'users'];

export function apiFunctionOf(operation: Operation): ApiFunction {
  if (operation.permission === 'public') return 'public-api';
  return ADMIN_API_ROOTS.includes(operation.path.split('/')[1] ?? '') ? 'admin-api' : 'api';
}
