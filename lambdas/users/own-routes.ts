import { getMe } from '#shared/users/contracts';
import { route } from '../platform/route';

export const ownProfileRoutes = [route(getMe, async (_, caller) => caller)];
