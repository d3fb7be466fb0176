import { conflict } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import * as contracts from '#shared/terminals/contracts';
import { PartlyRemoved } from '../line-commands/commands/detach';
import { loadIsHeld } from '../line-commands/kits/held-kits';
import { kitOf } from '../line-commands/kits/line-terminals';
import { listOpenRemovals, loadWaits, removedFrom } from '../line-commands/kits/removal-store';
import { runCommand } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { lineRoute } from '../lines/line-route';
import { loadFleet, perFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { starlinkTerminalSchema } from '../starlink/fleet-resources';
import { starlinkDeviceId } from '../starlink/provisioning';
import { loadWhyNotSpare } from '../stock/kit-store';

const linesByNumber = perFleet(({ lines }) => sortBy(lines, (line) => line.serviceLineNumber));

const terminalsInUse = perFleet(
  ({ lines }) =>
    new Set(
      lines.flatMap((line) => line.terminals.map((each) => normaliseDeviceId(each.terminalId))),
    ),
);

export const terminalRoutes = [
  route(contracts.listSubscriptions, async ({ search, withoutTerminals, ...paging }) => {
    const [fleet, removals] = await Promise.all([loadFleet(), listOpenRemovals()]);
    const clientNameOf = (line: Line) => fleet.clients.get(line.clientId ?? '')?.name ?? null;
    const lines = linesByNumber(fleet).filter(
      (line) => !withoutTerminals || (line.terminals.length === 0 && !line.suspension),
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
      isSuspended: Boolean(line.suspension),
      partialRemovals: removals
        .filter((removal) => removal.serviceLineNumber === line.serviceLineNumber)
        .map((removal) => removal.kit),
    });
    return { ...page, items: items.map(describe) };
  }),

  lineRoute(
    contracts.listSpareTerminals,
    async ({ accountNumber, clientId }, { search }, caller) => {
      const query = {
        hasServiceLine: false,
        searchString: search ? starlinkDeviceId(search) : undefined,
      };
      const call = { method: 'GET', path: '/user-terminals', query } as const;
      const [page, waitOf, isHeld, whyNotSpare] = await Promise.all([
        starlinkForUser(accountNumber, caller).page(call, starlinkTerminalSchema, 0),
        loadWaits(),
        loadIsHeld(),
        loadWhyNotSpare(),
      ]);
      const kits = page.items.filter((each) => each.serviceLineNumber === null).map(kitOf);
      const items = kits
        .filter((kit) => !isHeld(kit) && !whyNotSpare(kit, clientId))
        .map((kit) => ({ ...kit, waitMs: waitOf(kit.terminalId) }));
      return { items: sortBy(items, (kit) => kit.kitSerial), hasMore: !page.isLast };
    },
  ),

  lineRoute(contracts.listRemovedTerminals, async ({ clientId }, { serviceLineNumber }) => {
    const [removed, waitOf, fleet, isHeld, whyNotSpare] = await Promise.all([
      removedFrom(serviceLineNumber),
      loadWaits(),
      loadFleet(),
      loadIsHeld(),
      loadWhyNotSpare(),
    ]);
    const spare = removed.filter(
      (kit) =>
        !isHeld(kit) &&
        !whyNotSpare(kit, clientId) &&
        !terminalsInUse(fleet).has(normaliseDeviceId(kit.terminalId)),
    );
    const newest = sortBy(spare, (kit) => kit.removedAt, 'desc').slice(0, 10);
    return { items: newest.map((kit) => ({ ...kit, waitMs: waitOf(kit.terminalId) })) };
  }),

  route(contracts.addTerminal, async ({ serviceLineNumber, ...input }, caller) => {
    const { plan } = await runCommand(caller, serviceLineNumber, { type: 'attach', ...input });
    const [kit] = plan.kits;
    if (plan.isUnchanged || !kit) throw conflict('This terminal is already on this service line');
    return kit;
  }),

  route(contracts.removeTerminal, async ({ serviceLineNumber, ...input }, caller) => {
    try {
      const { plan } = await runCommand(caller, serviceLineNumber, { type: 'detach', ...input });
      if (plan.isUnchanged) throw conflict('This terminal is not on this service line');
      return { status: 'removed', problem: null } as const;
    } catch (error) {
      if (!(error instanceof PartlyRemoved)) throw error;
      return { status: 'partially_removed', problem: error.message } as const;
    }
  }),
];
