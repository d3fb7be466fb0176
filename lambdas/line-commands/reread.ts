import type { Actor } from '../audit/audit-log';
import { applyObservations } from '../lines/apply-observations';
import type { Line } from '../lines/line';
import { changeLine, findLine } from '../lines/line-store';
import { refreshLine } from '../lines/refresh-line';
import { log } from '../platform/log';
import type { StarlinkClient } from '../starlink/client';
import { fetchLine } from '../starlink/fleet-resources';
import { syncLineUsage } from '../usage/sync-lines';

interface Reread {
  starlink: StarlinkClient;
  actor: Actor;
  accountNumber: string;
  serviceLineNumber: string;
}

const READERS = {
  /** One call, where the line with its address and devices takes three. */
  async line({ starlink, actor, accountNumber, serviceLineNumber }: Reread) {
    const at = Date.now();
    const line = await fetchLine(starlink, serviceLineNumber);
    const observation = { at, line, terminals: [], hasLeft: () => false };
    await applyObservations(accountNumber, [[serviceLineNumber, observation]], actor);
  },
  devices: ({ starlink, actor, ...line }: Reread) => refreshLine(starlink, line, actor),
  async usage({ starlink, serviceLineNumber }: Reread) {
    const line = await findLine(serviceLineNumber);
    if (line) await syncLineUsage(starlink, line);
  },
};

/** Never throws: the command is over, and must not be reported as failed. The next sync catches up. */
export async function reread(target: Reread, parts: (keyof typeof READERS)[]): Promise<void> {
  const { serviceLineNumber } = target;
  for (const part of parts) {
    await READERS[part](target).catch((error: unknown) =>
      log.warn('A changed line was not reread', { serviceLineNumber, part, error }),
    );
  }
}

/** Never throws. The new `observedAt` stops a listing that was read earlier from undoing it. */
export async function storeAccepted(serviceLineNumber: string, fields: Partial<Line>) {
  await changeLine(serviceLineNumber, (stored) => ({
    line: { ...stored, ...fields, observedAt: Date.now() },
    writes: [],
  })).catch((error: unknown) => log.warn('A change was not stored', { serviceLineNumber, error }));
}
