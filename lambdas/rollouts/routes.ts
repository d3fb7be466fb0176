import { createHash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import * as contracts from '#shared/rollouts/contracts';
import { DAY } from '#shared/time/durations';
import { startBatch } from '../batches/start-batch';
import { route } from '../platform/route';
import { checkSites } from './check-sites';
import { progressOf } from './progress';
import { rolloutBatch, stopRolloutBatch } from './rollout-batch';
import { rollouts } from './rollout-store';

/** Pins are not looked up again, as each activation checks its own before it opens a line. */
async function planRollout(
  input: z.output<typeof contracts.startRollout.input>,
  caller: Principal,
) {
  const daysAhead = input.goLiveDate ? (Date.parse(input.goLiveDate) - Date.now()) / DAY : 0;
  // Today's date west of Greenwich can be yesterday's in UTC.
  if (daysAhead < -1.5 || daysAhead > 365) {
    throw invalidField('goLiveDate', 'Choose a date from today to a year ahead');
  }
  const { sites, monthlyCost } = await checkSites(input, caller, { checksPins: false });
  const refused = sites.find((site) => site.verdict === 'problem');
  if (refused) throw conflict(`Row ${refused.rowNumber}: ${refused.notes.join('. ')}`);
  const items = sites.flatMap((site) => site.message ?? []);
  if (items.length === 0) throw conflict('Every one of these sites has been requested already');
  if (!isDeepStrictEqual(monthlyCost, input.monthlyCost)) {
    throw conflict('The monthly cost has changed since the dry run. Check the file again.');
  }
  return { title: `Roll out ${input.name}`, items };
}

export const rolloutRoutes = [
  route(contracts.checkRollout, (input, caller) => checkSites(input, caller, { checksPins: true })),

  route(contracts.startRollout, (input, caller) => {
    const { requestId, name, goLiveDate = null } = input;
    const digest = createHash('sha256').update(JSON.stringify(input)).digest('hex');
    const command = { type: 'roll_out', name, goLiveDate, digest };
    const kind = { ...rolloutBatch, plan: () => planRollout(input, caller) };
    return startBatch(kind, { requestId, command }, caller);
  }),

  route(contracts.listRollouts, async (paging) =>
    pageOf(await rollouts.query({}, { descending: true }), paging),
  ),

  route(contracts.getRollout, ({ rolloutId }) => progressOf(rolloutId)),

  route(contracts.stopRollout, ({ rolloutId }, caller) => {
    const command = { type: 'stop_rollout', rolloutId };
    return startBatch(stopRolloutBatch, { requestId: randomUUID(), command }, caller);
  }),
];
