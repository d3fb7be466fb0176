import pMap from 'p-map';
import type { RequestNames, RequestSummary } from '#shared/requests/contracts';
import { findProduct } from '../catalog/product-store';
import { findClientName } from '../clients/client-store';
import type { Line } from '../lines/line';
import { loadFleet, type Fleet } from '../lines/read-model';
import { summaryOf } from './describe-request';
import { kitsOn } from './release-kits';
import { lineNumberOf, workflowOf, type StoredRequest } from './request';

function clientIdOf({ message, facts }: StoredRequest, line?: Line) {
  if (message.type === 'activation') return message.clientId;
  return facts.clientId === undefined ? line?.clientId : facts.clientId;
}

function productIdOf(request: StoredRequest, line?: Line): string | null {
  const { message } = request;
  if (message.type === 'address_change' || workflowOf(request) === 'release_kit') return null;
  return message.productId ?? line?.productId ?? null;
}

/** The line's name and the client's, as far as the fleet has them. */
export function fleetNamesOf(request: StoredRequest, fleet: Fleet) {
  const { message } = request;
  const line = fleet.linesByNumber.get(lineNumberOf(request) ?? '');
  const clientId = clientIdOf(request, line);
  return {
    line,
    clientId,
    lineName: message.type === 'activation' ? message.serviceLineName : (line?.nickname ?? null),
    clientName: fleet.clients.get(clientId ?? '')?.name ?? null,
  };
}

/** What people call the things that a request names by id. */
export async function namesOf(request: StoredRequest, fleet: Fleet): Promise<RequestNames> {
  const { line, clientId, lineName, clientName } = fleetNamesOf(request, fleet);
  const productId = productIdOf(request, line);
  const product = productId ? await findProduct(request.accountNumber, productId) : null;
  const kits = request.facts.kits ?? (line ? kitsOn(line) : []);
  return {
    lineName,
    clientName: clientName ?? (clientId ? await findClientName(clientId) : null),
    productId,
    productName: product?.name ?? null,
    kits: workflowOf(request) === 'release_kit' ? kits : [],
  };
}

export async function namedSummaries(requests: StoredRequest[]): Promise<RequestSummary[]> {
  const fleet = await loadFleet();
  const describe = async (request: StoredRequest) => ({
    ...summaryOf(request),
    ...(await namesOf(request, fleet)),
  });
  return pMap(requests, describe, { concurrency: 8 });
}
