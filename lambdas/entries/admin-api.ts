import { accountRoutes } from '../accounts/routes';
import { admitKey } from '../api-keys/key-principal';
import { httpApi } from '../platform/http-api';
import { inviteRoutes } from '../team/invite-routes';
import { findProfile } from '../users/profile-store';
import { userRoutes } from '../users/routes';

export const handler = httpApi([...accountRoutes, ...userRoutes, ...inviteRoutes], {
  findProfile,
  admitKey,
});
