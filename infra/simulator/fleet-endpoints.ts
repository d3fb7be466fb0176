import { poolAt } from './billing/periods';
import { ok, ownRecord, ownRecords, page, type Endpoints, type SimRequest } from './endpoint';
import { presentDataBlocks } from './line-blocks';
import { subscriptionOf } from './plans';
import { accounts, addresses, lines, terminals } from './records';
import type { SimAddress, SimLine, SimTerminal } from './records';

export function presentAddress({ accountNumber: _account, ...address }: SimAddress) {
  return {
    ...address,
    administrativeArea: null,
    administrativeAreaCode: address.regionCode,
    region: null,
    postalCode: '',
  };
}

function poolOf({ store, now }: SimRequest, line: SimLine): string | null {
  return poolAt(subscriptionOf(store, line), now());
}

export function presentLine(request: SimRequest, line: SimLine) {
  const { accountNumber: _account, billDay: _billDay, ...shown } = line;
  const dataBlocks = presentDataBlocks(request.store, line, request.now());
  // The field is newer than the OpenAPI file, which allows no others, so only a pooled line has it.
  return { ...shown, dataPoolId: poolOf(request, line) ?? undefined, dataBlocks };
}

function presentTerminal({ accountNumber: _account, routers, ...terminal }: SimTerminal) {
  const { userTerminalId } = terminal;
  return {
    ...terminal,
    l2VpnCircuits: [],
    routers: routers.map((each) => ({
      ...each,
      userTerminalId,
      hardwareVersion: null,
      lastBonded: null,
    })),
  };
}

/** An array filter that is left out lets everything through. */
function isAmong(query: URLSearchParams, name: string, value: string | null): boolean {
  return !query.has(name) || query.getAll(name).includes(value ?? '');
}

export const fleetEndpoints: Endpoints = {
  'GET /account': (request) => ok(ownRecord(request, accounts, request.accountNumber)),

  'GET /addresses'(request) {
    const { query } = request;
    const found = ownRecords(request, addresses).filter(
      (each) =>
        isAmong(query, 'addressIds', each.addressReferenceId) &&
        isAmong(query, 'metadata', each.metadata),
    );
    return page(request, found, presentAddress);
  },

  'GET /addresses/{}': (request) => ok(presentAddress(ownRecord(request, addresses))),

  'GET /service-lines'(request) {
    const { query } = request;
    const search = query.get('searchString')?.toLowerCase() ?? '';
    const found = ownRecords(request, lines).filter(
      (line) =>
        isAmong(query, 'addressReferenceId', line.addressReferenceId) &&
        (!query.has('dataPoolId') || query.get('dataPoolId') === poolOf(request, line)) &&
        (line.serviceLineNumber.toLowerCase() === search ||
          (line.nickname ?? '').toLowerCase().includes(search)),
    );
    if (query.get('orderByCreatedDateDescending') !== 'false') found.reverse();
    return page(request, found, (line) => presentLine(request, line));
  },

  'GET /service-lines/{}': (request) => ok(presentLine(request, ownRecord(request, lines))),

  'GET /user-terminals'(request) {
    const { query } = request;
    const search = query.get('searchString') ?? '';
    const found = ownRecords(request, terminals).filter(
      (each) =>
        isAmong(query, 'serviceLineNumbers', each.serviceLineNumber) &&
        isAmong(query, 'userTerminalIds', each.userTerminalId) &&
        isAmong(query, 'hasServiceLine', String(each.serviceLineNumber !== null)) &&
        [each.userTerminalId, each.kitSerialNumber, each.dishSerialNumber].some((id) =>
          id.includes(search),
        ),
    );
    return page(request, found, presentTerminal);
  },
};
