import { requireUser } from '#shared/access/principal';
import { getMe } from '#shared/users/contracts';
import { route } from '../platform/route';

export const ownProfileRoutes = [route(getMe, async (_, caller) => requireUser(caller))];
