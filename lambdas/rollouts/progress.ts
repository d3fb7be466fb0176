import pMap from 'p-map';
import { hasEnded } from '#shared/batches/batch';
import type { SiteProgress } from '#shared/rollouts/contracts';
import { toIso } from '#shared/time/durations';
import { readResults } from '../batches/item-store';
import { loadFleet, type Fleet } from '../lines/read-model';
import { lineNumberOf, type StoredRequest } from '../requests/request';
import { findRequest } from '../requests/request-store';
import { StatusBoard } from '../telemetry/line-status';
import { requireRollout } from './rollout-store';

type Standing = Pick<SiteProgress, 'stage' | 'holdUp'>;

function standingOf(request: StoredRequest, fleet: Fleet, board: StatusBoard): Standing {
  const { status, reason, notBefore = 0 } = request;
  if (status === 'failed' || status === 'cancelled') return { stage: status, holdUp: reason };
  if (status === 'pending' && notBefore > Date.now()) {
    return { stage: 'scheduled', holdUp: `Goes live on ${toIso(notBefore).slice(0, 10)}` };
  }
  if (status === 'pending') return { stage: 'queued', holdUp: 'Waiting for its turn' };
  if (status === 'processing') {
    const step = request.steps.find((each) => each.status === 'in_progress');
    return { stage: 'activating', holdUp: step?.error ?? null };
  }
  const line = fleet.linesByNumber.get(lineNumberOf(request) ?? '');
  if (!line?.active) return { stage: 'cancelled', holdUp: 'Its line has ended' };
  if (board.ofLine(line).status === 'online') return { stage: 'online', holdUp: null };
  return { stage: 'not_online', holdUp: 'The line is billed, but its dish is not online' };
}

export async function progressOf(rolloutId: string) {
  const { rollout, batch, activations } = await requireRollout(rolloutId);
  const [requests, refused] = await Promise.all([
    pMap(activations, ({ requestId }) => findRequest(requestId), { concurrency: 16 }),
    readResults(rolloutId, 'failed'),
  ]);
  const fleet = await loadFleet();
  const board = await StatusBoard.load(fleet.lines);
  const unqueued = (position: number): Standing => {
    const refusal = refused.find((each) => each.position === position);
    if (refusal) return { stage: 'failed', holdUp: refusal.message };
    return { stage: hasEnded(batch) ? 'cancelled' : 'queued', holdUp: batch.stopReason };
  };
  const sites = activations.map(({ serviceLineName, kitId }, position): SiteProgress => {
    const request = requests[position] ?? null;
    return {
      name: serviceLineName,
      kitId,
      requestId: request?.requestId ?? null,
      serviceLineNumber: request && lineNumberOf(request),
      ...(request ? standingOf(request, fleet, board) : unqueued(position)),
    };
  });
  return { ...rollout, sites };
}
