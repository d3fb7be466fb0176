import { may, seesAllClients, seesClient, type Principal } from '#shared/access/principal';
import type { EventType } from './event';

const ABOUT_SERVICE = /^(line|outage|purchase)\./;

/** An outcome's reason can speak of the reseller's billing, so it belongs to no client. */
export function isForClients(type: EventType): boolean {
  return type !== 'request.outcome';
}

/** An event tells what a page would, so it needs the same permission. */
export function mayHear(caller: Principal, type: EventType, clientId: string | null): boolean {
  if (!seesClient(caller, clientId)) return false;
  if (!isForClients(type)) return seesAllClients(caller) && may(caller, 'requests:read');
  return may(caller, ABOUT_SERVICE.test(type) ? 'lines:read' : 'billing:read');
}
