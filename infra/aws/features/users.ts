import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addUsers(_scope: Construct, { api, signIn }: Parts): void {
  signIn.allowManagingUsers(api.adminFunction, ['AdminCreateUser', 'AdminGetUser']);
}
