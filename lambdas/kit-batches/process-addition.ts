import type { Addition } from '#shared/terminals/contracts';
import { INVALID_DEVICE, looksLikeDevice } from '#shared/terminals/devices';
import { toIso } from '#shared/time/durations';
import type { StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import { findTerminal, starlinkDeviceId } from '../starlink/provisioning';
import { adoptKit } from '../line-commands/kits/adopt-kit';
import { kitOf } from '../line-commands/kits/line-terminals';
import { advanceAddition } from './addition-store';

export async function processAddition(starlink: StarlinkClient, queued: Addition) {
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
