import type { Fleet } from '../lines/read-model';
import type { About } from './condition';

/** A subject with no client of its own, such as a request, is shown with its line's. */
export function namesOf(about: About, { linesByNumber, clients }: Fleet) {
  const line = linesByNumber.get(about.serviceLineNumber ?? '');
  const clientId = about.clientId ?? line?.clientId ?? null;
  const clientName = clients.get(clientId ?? '')?.name ?? null;
  return { nickname: line?.nickname ?? null, clientId, clientName };
}
