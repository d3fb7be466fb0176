import { randomUUID } from 'node:crypto';
import { requireUser, type Principal } from '#shared/access/principal';
import { ApiError, invalidField, notFound } from '#shared/api/errors';
import { isOpen } from '#shared/jobs/job';
import { isFinished, type Addition } from '#shared/terminals/contracts';
import { INVALID_DEVICE, looksLikeDevice } from '#shared/terminals/devices';
import { toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import type { JobRun } from '../jobs/job-runner';
import { findJob } from '../jobs/job-store';
import { announce } from '../platform/events';
import type { StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import { findTerminal, starlinkDeviceId } from '../starlink/provisioning';
import {
  additionsOfBatch,
  advanceAddition,
  insertAdditions,
  unfinishedAdditions,
} from './addition-store';
import { adoptKit } from './adopt-kit';
import { kitOf } from './line-terminals';

export const KIT_ADOPTION = 'kit-adoption';

async function chooseAccount(named: string | undefined): Promise<string> {
  const numbers = (await listAccounts()).map((account) => account.accountNumber);
  const [first] = numbers;
  if (!first) throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
  if (!named && numbers.length > 1)
    throw invalidField('accountNumber', 'Choose the Starlink account to add the kits to');
  if (named && !numbers.includes(named))
    throw invalidField('accountNumber', `Account ${named} is not connected`);
  return named || first;
}

export async function startBatch(caller: Principal, devices: string[], named: string | undefined) {
  const accountNumber = await chooseAccount(named);
  const actor = actorOf(caller);
  const now = Date.now();
  const batchId = `${now}-${randomUUID()}`;
  const items = devices.map((device, position): Addition => ({
    additionId: `${batchId}.${String(position).padStart(2, '0')}`,
    accountNumber,
    device,
    status: 'pending',
    initiatedBy: {
      userId: requireUser(caller).userId,
      name: actor.name,
      email: requireUser(caller).email,
    },
    createdAt: toIso(now),
    completedAt: null,
    error: null,
    sentDeviceId: null,
    starlinkStatus: null,
    terminal: null,
  }));
  const subject = { type: 'kit_batch', id: batchId };
  const entry = {
    actor,
    action: 'kit_batch.started' as const,
    subject,
    accountNumber,
    after: { devices },
  };
  await insertAdditions(items, auditWrite(entry));
  await requestJob({ kind: KIT_ADOPTION, accountNumber });
  await announce(['terminals']);
  return { batchId, items };
}

export async function readBatch(batchId: string) {
  const items = await additionsOfBatch(batchId);
  if (items.length === 0) throw notFound('Batch');
  // A batch that joined a job in its last moment would otherwise wait for the schedule.
  const waiting = items.find((item) => !isFinished(item));
  if (waiting) {
    const ref = { kind: KIT_ADOPTION, accountNumber: waiting.accountNumber } as const;
    const job = await findJob(ref);
    if (!job || !isOpen(job)) await requestJob(ref);
  }
  return { batchId, items };
}

async function processAddition(starlink: StarlinkClient, queued: Addition) {
  const { accountNumber, device, initiatedBy } = queued;
  let addition = queued;
  const finish = (result: Partial<Addition>) =>
    advanceAddition(addition, {
      ...result,
      status: result.error ? 'failed' : 'completed',
      completedAt: toIso(Date.now()),
    });
  if (!looksLikeDevice(device)) return finish({ error: INVALID_DEVICE });

  try {
    const present = await findTerminal(starlink, device);
    // One that is already `processing` was absent before an interrupted attempt, which thus added it.
    if (present && addition.status === 'processing')
      return await finish({ terminal: kitOf(present) });
    if (present) {
      const where = present.serviceLineNumber ? `, on line ${present.serviceLineNumber}` : '';
      return await finish({
        terminal: kitOf(present),
        error: `It is already on this account${where}`,
      });
    }
    if (addition.status === 'pending') {
      const sentDeviceId = starlinkDeviceId(device);
      addition = await advanceAddition(addition, { status: 'processing', sentDeviceId });
    }
    const actor = { userId: initiatedBy.userId, name: initiatedBy.name };
    const terminal = await adoptKit(starlink, { accountNumber, device, actor });
    return await finish({ terminal: terminal && kitOf(terminal) });
  } catch (error) {
    // A spent budget pauses the job, and says nothing about the kit.
    if (!(error instanceof StarlinkError) || error.failure === 'rate_limited') throw error;
    return finish({ error: error.message, starlinkStatus: error.starlinkStatus ?? null });
  }
}

/** Works through the account's unfinished additions, and those that arrive meanwhile. */
export async function adoptQueuedKits({ accountNumber, starlink, report }: JobRun): Promise<void> {
  for (;;) {
    const queue = await unfinishedAdditions(accountNumber);
    if (queue.length === 0) return;
    for (const [done, addition] of queue.entries()) {
      await report({ label: 'Adding kits', done, total: queue.length });
      await processAddition(starlink, addition);
      await announce(['terminals']);
    }
  }
}
