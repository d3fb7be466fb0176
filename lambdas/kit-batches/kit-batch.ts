import * as z from 'zod';
import { requireUser, type Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { isFinished, type Addition } from '#shared/terminals/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { defineBatchKind } from '../batches/batch-kind';
import {
  additionsOfBatch,
  advanceAddition,
  findAddition,
  newAdditionWrites,
} from './addition-store';
import { processAddition } from './process-addition';

function additionIdOf(batchId: string, position: number): string {
  return `${batchId}.${String(position).padStart(2, '0')}`;
}

function newAddition(
  kit: Pick<Addition, 'additionId' | 'accountNumber' | 'device'>,
  principal: Principal,
): Addition {
  const { userId, email } = principal.kind === 'key' ? principal.maker : requireUser(principal);
  return {
    ...kit,
    status: 'pending',
    initiatedBy: { userId, name: principal.name, email },
    createdAt: toIso(Date.now()),
    completedAt: null,
    error: null,
    sentDeviceId: null,
    starlinkStatus: null,
    terminal: null,
  };
}

async function failUnfinished(batchId: string, error: string): Promise<void> {
  for (const addition of await additionsOfBatch(batchId)) {
    if (isFinished(addition)) continue;
    await advanceAddition(addition, { status: 'failed', error, completedAt: toIso(Date.now()) });
  }
}

/** Each kit also has an addition, which is its lasting record and tells a repeat how far it got. */
export const kitBatch = defineBatchKind({
  command: z.object({
    type: z.literal('add_kits'),
    accountNumber: z.string(),
    devices: z.array(z.string()),
  }),
  item: z.string(),
  permission: 'configs:manage',
  topics: ['terminals'],
  labelOf: (device) => device,

  plan: async ({ accountNumber, devices }) => ({
    title: `Add kits to ${accountNumber}`,
    items: devices,
  }),

  startWrites({ accountNumber }, { batchId, items: devices }, principal) {
    const additions = devices.map((device, position) =>
      newAddition(
        { additionId: additionIdOf(batchId, position), accountNumber, device },
        principal,
      ),
    );
    const audit = auditWrite({
      actor: actorOf(principal),
      action: 'kit_batch.started',
      subject: { type: 'kit_batch', id: batchId },
      accountNumber,
      after: { devices },
    });
    return [...newAdditionWrites(additions), audit];
  },

  async prepare({ accountNumber }) {
    return async (_device, { batchId, position, starlinkFor }) => {
      const addition = await findAddition(additionIdOf(batchId, position));
      if (!addition) throw notFound('Kit addition');
      const { error } = isFinished(addition)
        ? addition
        : await processAddition(starlinkFor(accountNumber), addition);
      return error ? { status: 'failed', message: error } : { status: 'succeeded' };
    };
  },

  onEnded: (batchId, stopReason) => failUnfinished(batchId, stopReason ?? 'It was interrupted'),
});
