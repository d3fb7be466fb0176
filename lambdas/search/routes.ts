import type { Permission } from '#shared/access/permissions';
import { may, seesAllClients } from '#shared/access/principal';
import { findAnything, findSpareKits } from '#shared/search/contracts';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { NOTHING } from './best-of';
import { findLines } from './find-lines';
import { findClients, findInvoices, findKits, findRequests, findUsers } from './find-records';

export const searchRoutes = [
  route(findAnything, async ({ search }, caller) => {
    const fleet = await loadFleet();
    // Only lines are narrowed to a caller's own clients, so the rest are for staff alone.
    const searches = (permission: Permission) =>
      search !== '' && seesAllClients(caller) && may(caller, permission);
    const [lines, requests, invoices, users] = await Promise.all([
      findLines(fleet, caller, search),
      searches('requests:read') ? findRequests(fleet, search) : NOTHING,
      searches('billing:read') ? findInvoices(fleet, search) : NOTHING,
      searches('users:read') ? findUsers(search) : NOTHING,
    ]);
    const clients = searches('clients:read') ? findClients(fleet, search) : NOTHING;
    return { lines, clients, requests, invoices, users };
  }),

  route(findSpareKits, async ({ search }, caller) =>
    seesAllClients(caller) ? findKits(caller, search) : { ...NOTHING, isComplete: true },
  ),
];
