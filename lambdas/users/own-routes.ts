import { requireUser } from '#shared/access/principal';
import { endSession, getMe } from '#shared/users/contracts';
import { route } from '../platform/route';
import { refuseSession } from './sessions';

export const ownProfileRoutes = [
  route(getMe, async (_, caller) => requireUser(caller)),

  route(endSession, async (_, caller) => {
    const { userId } = requireUser(caller);
    if (caller.kind === 'user' && caller.sessionId) await refuseSession(userId, caller.sessionId);
    return {};
  }),
];
