import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { hasEnded } from '#shared/batches/batch';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { defineBatchKind } from '../batches/batch-kind';
import { acceptRequest } from '../requests/intake';
import { changeRequest, findRequest } from '../requests/request-store';
import { activationSchema, requireRollout, rollouts } from './rollout-store';

/** Only queues the activations, which the dispatcher starts within a minute. */
export const rolloutBatch = defineBatchKind({
  command: z.object({
    type: z.literal('roll_out'),
    name: z.string(),
    goLiveDate: z.string().nullable(),
  }),
  item: activationSchema,
  permission: 'requests:manage',
  topics: ['requests'],
  labelOf: (message) => message.serviceLineName,

  // The sites are too large for a command, so the route that has them gives the plan.
  plan: () => Promise.reject(conflict('Start a rollout with POST /rollouts')),

  startWrites({ name, goLiveDate }, { batchId, items }, principal) {
    const made = { createdAt: toIso(Date.now()), createdBy: actorOf(principal).name };
    return [rollouts.toPut({ rolloutId: batchId, name, goLiveDate, total: items.length, ...made })];
  },

  async prepare({ goLiveDate }, principal) {
    const notBefore = goLiveDate ? Date.parse(goLiveDate) : undefined;
    return async (message) => {
      const { requestId } = await acceptRequest(message, actorOf(principal), notBefore);
      return { status: 'succeeded', detail: { requestId } };
    };
  },
});

const CALLED_OFF = 'Its rollout was called off';

export const stopRolloutBatch = defineBatchKind({
  command: z.object({ type: z.literal('stop_rollout'), rolloutId: z.string() }),
  item: activationSchema,
  permission: 'requests:manage',
  topics: ['requests'],
  labelOf: (message) => message.serviceLineName,

  async plan({ rolloutId }) {
    const { rollout, batch, activations } = await requireRollout(rolloutId);
    if (!hasEnded(batch)) throw conflict('Its sites are still being queued. Try again shortly.');
    return { title: `Call off ${rollout.name}`, items: activations };
  },

  async prepare(_command, principal) {
    return async ({ requestId }) => {
      if (!(await findRequest(requestId))) return { status: 'skipped', message: 'Never queued' };
      const { reason } = await changeRequest(requestId, (request) => {
        // One that has run before may have opened a line, which needs its own decision.
        if (request.status !== 'pending' || request.run > 0) return null;
        const endedAt = toIso(Date.now());
        const subject = { type: 'request', id: requestId };
        return {
          request: { ...request, status: 'cancelled', reason: CALLED_OFF, endedAt },
          writes: [auditWrite({ actor: actorOf(principal), action: 'request.cancelled', subject })],
        };
      });
      if (reason === CALLED_OFF) return { status: 'succeeded' };
      return { status: 'skipped', message: 'It has begun or ended' };
    };
  },
});
