import { requireUser } from '#shared/access/principal';
import { createSocketTicket } from '#shared/realtime/contracts';
import { route } from '../platform/route';
import { setting } from '../platform/settings';
import { issueTicket } from './ticket-store';

export const realtimeRoutes = [
  route(createSocketTicket, async (_, caller) => ({
    url: `${setting('SOCKET_URL')}?ticket=${await issueTicket(requireUser(caller).userId)}`,
  })),
];
