import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { isSameDevice, normaliseDeviceId } from '#shared/fleet/ids';
import * as contracts from '#shared/stock/contracts';
import { kitStateSchema } from '#shared/stock/kit-state';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requireClient } from '../clients/client-store';
import type { Line } from '../lines/line';
import { lineRoute } from '../lines/line-route';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { kitEvents, markKit } from './kit-store';
import { listStock } from './list-stock';
import { replaceLineDish } from './replace-dish';
import { replacements } from './replacement-store';

const countsSchema = z.record(kitStateSchema, z.int().default(0));

function staysOn(line: Line, deviceId: string) {
  const entry = (at: number, what: string) => ({
    at: toIso(at),
    by: '',
    text: `${what} ${line.nickname ?? ''} (${line.serviceLineNumber})`,
  });
  return line.links
    .filter((link) => link.deviceId === deviceId)
    .flatMap(({ from, to }) => [
      ...(from > 0 ? [entry(from, 'On')] : []),
      ...(to === null ? [] : [entry(to, 'Taken off')]),
    ]);
}

export const stockRoutes = [
  route(contracts.listKits, async ({ search, state, ...paging }, caller) => {
    const { kits, problems } = await listStock(caller);
    const bySerial = kits.by('kitSerial', (kit) => kit.kitSerial);
    const found = filterBySearch(bySerial, search, (kit) => [
      `ut${kit.terminalId}`,
      kit.kitSerial,
      kit.dishSerial,
      kit.serviceLineNumber,
      kit.place,
      kit.ownerName,
    ]);
    const counts = countsSchema.parse({});
    for (const kit of found) counts[kit.state]++;
    const shown = found.filter((kit) => !state || kit.state === state);
    return { ...pageOf(shown, paging), counts, problems };
  }),

  route(contracts.getKitHistory, async ({ terminalId }) => {
    const [fleet, events] = await Promise.all([loadFleet(), kitEvents(terminalId)]);
    const deviceId = normaliseDeviceId(terminalId);
    const stays = fleet.lines.flatMap((line) => staysOn(line, deviceId));
    return { items: sortBy([...events, ...stays], (event) => event.at, 'desc') };
  }),

  route(contracts.updateKit, async ({ terminalId, version, ownerId, ...fields }, caller) => {
    const { kits } = await listStock(caller);
    const kit = kits.rows.find((each) => isSameDevice(each.terminalId, terminalId));
    if (!kit || kit.state === 'released') throw notFound('Kit');
    const owner = ownerId ? await requireClient(ownerId) : null;
    const saved = await markKit(kit, kit.accountNumber, {
      ...fields,
      ownerId: owner?.clientId ?? null,
      note: [owner && `Owner: ${owner.name}`, fields.note].filter(Boolean).join(' · '),
      actor: actorOf(caller),
      seenVersion: version,
    });
    await announce(['terminals']);
    return { version: saved };
  }),

  lineRoute(contracts.getDishReplacement, async ({ serviceLineNumber }) => ({
    unfinished: await replacements.get({ serviceLineNumber }),
  })),

  route(contracts.replaceDish, async (input, caller) => ({
    newKit: await replaceLineDish(caller, input),
  })),

  lineRoute(contracts.dropDishReplacement, async ({ serviceLineNumber }, _input, caller) => {
    const before = await replacements.get({ serviceLineNumber });
    if (!before) return {};
    const subject = { type: 'line', id: serviceLineNumber };
    await commit([
      replacements.toDelete({ serviceLineNumber }),
      auditWrite({ actor: actorOf(caller), action: 'kit.replacement_dropped', subject, before }),
    ]);
    await announce(['terminals']);
    return {};
  }),
];
