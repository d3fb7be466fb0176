import * as contracts from '#shared/users/contracts';
import { actorOf } from '../audit/audit-log';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { invite } from './invite';

export const userRoutes = [
  route(contracts.inviteUser, async ({ email, fullName, role, clientIds }, caller) => {
    const invitation = {
      email,
      fullName: fullName || null,
      role,
      clientIds: [...new Set(clientIds)],
    };
    const profile = await invite(invitation, actorOf(caller));
    await announce(['users']);
    return profile;
  }),
];
