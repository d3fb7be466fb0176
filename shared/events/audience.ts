import { may, mayFor, seesAllClients, type Principal } from '#shared/access/principal';

const ABOUT_SERVICE = /^(line|outage|purchase)\./;

/** An outcome's reason can speak of the reseller's billing, so it belongs to no client. */
export function isForClients(type: string): boolean {
  return type !== 'request.outcome';
}

/** An event tells what a page would, so it needs the same permission. */
export function mayHear(caller: Principal, type: string, clientId: string | null): boolean {
  if (!isForClients(type)) return seesAllClients(caller) && may(caller, 'requests:read');
  if (ABOUT_SERVICE.test(type)) return mayFor(caller, 'lines:read', clientId);
  return mayFor(caller, seesAllClients(caller) ? 'billing:read' : 'invoices:read', clientId);
}
