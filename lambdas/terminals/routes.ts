import { requireUser, type Principal } from '#shared/access/principal';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import * as contracts from '#shared/terminals/contracts';
import { SECOND } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { loadFleet, perFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { starlinkFor, starlinkForUser, type StarlinkClient } from '../starlink/client';
import { starlinkTerminalSchema } from '../starlink/fleet-resources';
import { starlinkDeviceId } from '../starlink/provisioning';
import { addTerminal } from './add-terminal';
import { holdingLine, kitOf } from './line-terminals';
import { listOpenRemovals, loadWaits, removedFrom } from './removal-store';
import { removeTerminal } from './remove-terminal';

const linesByNumber = perFleet(({ lines }) => sortBy(lines, (line) => line.serviceLineNumber));

const terminalsInUse = perFleet(
  ({ lines }) =>
    new Set(
      lines.flatMap((line) => line.terminals.map((each) => normaliseDeviceId(each.terminalId))),
    ),
);

/** Each call after the deadline still gets a second, and a change takes up to five calls. */
function changingTerminals<Result>(
  caller: Principal,
  serviceLineNumber: string,
  change: (starlink: StarlinkClient, line: Line) => Promise<Result>,
): Promise<Result> {
  const use = {
    priority: 'interactive',
    userId: requireUser(caller).userId,
    deadline: Date.now() + 20 * SECOND,
  } as const;
  return holdingLine(serviceLineNumber, 30 * SECOND, async () => {
    const line = await requireLine(caller, serviceLineNumber);
    return change(starlinkFor(line.accountNumber, use), line);
  });
}

export const terminalRoutes = [
  route(contracts.listSubscriptions, async ({ search, withoutTerminals, ...paging }) => {
    const [fleet, removals] = await Promise.all([loadFleet(), listOpenRemovals()]);
    const clientNameOf = (line: Line) => fleet.clients.get(line.clientId ?? '')?.name ?? null;
    const lines = linesByNumber(fleet).filter(
      (line) => !withoutTerminals || line.terminals.length === 0,
    );
    const matches = filterBySearch(lines, search, (line) => [
      line.serviceLineNumber,
      line.nickname,
      clientNameOf(line),
      ...line.terminals.flatMap((each) => [
        `ut${each.terminalId}`,
        each.kitSerial,
        each.dishSerial,
      ]),
    ]);
    const { items, ...page } = pageOf(matches, paging);
    const describe = (line: Line) => ({
      ...line,
      clientName: clientNameOf(line),
      partialRemovals: removals
        .filter((removal) => removal.serviceLineNumber === line.serviceLineNumber)
        .map((removal) => removal.kit),
    });
    return { ...page, items: items.map(describe) };
  }),

  lineRoute(contracts.listSpareTerminals, async ({ accountNumber }, { search }, caller) => {
    const query = {
      hasServiceLine: false,
      searchString: search ? starlinkDeviceId(search) : undefined,
    };
    const call = { method: 'GET', path: '/user-terminals', query } as const;
    const [page, waitOf] = await Promise.all([
      starlinkForUser(accountNumber, caller).page(call, starlinkTerminalSchema, 0),
      loadWaits(),
    ]);
    const kits = page.items.filter((each) => each.serviceLineNumber === null).map(kitOf);
    const items = kits.map((kit) => ({ ...kit, waitMs: waitOf(kit.terminalId) }));
    return { items: sortBy(items, (kit) => kit.kitSerial), hasMore: !page.isLast };
  }),

  lineRoute(contracts.listRemovedTerminals, async (_line, { serviceLineNumber }) => {
    const [removed, waitOf, fleet] = await Promise.all([
      removedFrom(serviceLineNumber),
      loadWaits(),
      loadFleet(),
    ]);
    const spare = removed.filter(
      (kit) => !terminalsInUse(fleet).has(normaliseDeviceId(kit.terminalId)),
    );
    const newest = sortBy(spare, (kit) => kit.removedAt, 'desc').slice(0, 10);
    return { items: newest.map((kit) => ({ ...kit, waitMs: waitOf(kit.terminalId) })) };
  }),

  route(contracts.addTerminal, ({ serviceLineNumber, ...input }, caller) =>
    changingTerminals(caller, serviceLineNumber, (starlink, line) =>
      addTerminal(starlink, line, { ...input, actor: actorOf(caller) }),
    ),
  ),

  route(contracts.removeTerminal, ({ serviceLineNumber, ...input }, caller) =>
    changingTerminals(caller, serviceLineNumber, (starlink, line) =>
      removeTerminal(starlink, line, { ...input, actor: actorOf(caller) }),
    ),
  ),
];
