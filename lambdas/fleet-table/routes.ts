import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import * as contracts from '#shared/fleet-table/contracts';
import { changeTags } from '#shared/fleet/line-details';
import { actorOf } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { detailsOf, setLineDetails } from '../lines/line-details';
import { lineRoute } from '../lines/line-route';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { findRows } from './find-rows';
import { listViews, replaceView } from './view-store';

async function saveDetails(
  { serviceLineNumber }: Line,
  input: z.output<typeof contracts.updateLineDetails.input>,
  caller: Principal,
) {
  const { clientId, addTags: add, removeTags: remove, ...edit } = input;
  const changed = await setLineDetails(serviceLineNumber, actorOf(caller), ({ tags }, line) => {
    if (clientId !== undefined && clientId !== line.clientId) {
      throw conflict('This line has changed hands. Close this, and look at it again.');
    }
    return { ...edit, tags: changeTags(edit.tags ?? tags, { add, remove }) };
  });
  await announce(['lines'], { clientIds: [changed.clientId] });
  return detailsOf(changed);
}

export const fleetTableRoutes = [
  route(contracts.listFleetRows, async (query, caller) => {
    const { entries, show } = await findRows(caller, query);
    const page = pageOf(entries, query);
    return { ...page, items: page.items.map(show) };
  }),

  route(contracts.listMatchingLines, async (query, caller) => {
    const { entries } = await findRows(caller, query);
    return { serviceLineNumbers: entries.map(({ line }) => line.serviceLineNumber) };
  }),

  route(contracts.listFleetViews, async (_, caller) => ({ items: await listViews(caller) })),

  route(contracts.saveFleetView, async (view, caller) => ({
    items: await replaceView(caller, view.name, view),
  })),

  route(contracts.deleteFleetView, async ({ name }, caller) => ({
    items: await replaceView(caller, name, null),
  })),

  lineRoute(contracts.getLineDetails, async (line) => detailsOf(line)),

  lineRoute(contracts.updateLineDetails, saveDetails),

  lineRoute(contracts.updateSite, saveDetails),
];
