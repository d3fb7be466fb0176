import type { Actor } from '../audit/audit-log';
import { applyObservations } from '../lines/apply-observations';
import type { Line } from '../lines/line';
import { changeLine, findLine } from '../lines/line-store';
import { refreshLine } from '../lines/refresh-line';
import { log } from '../platform/log';
import type { StarlinkClient } from '../starlink/client';
import { failedWith } from '../starlink/errors';
import { fetchLine, type StarlinkLine } from '../starlink/fleet-resources';
import { syncLineUsage } from '../usage/sync-lines';

interface Reread {
  starlink: StarlinkClient;
  actor: Actor;
  accountNumber: string;
  serviceLineNumber: string;
}

function storeLine(
  { actor, accountNumber }: Pick<Reread, 'actor' | 'accountNumber'>,
  line: StarlinkLine,
  at: number,
) {
  const observation = { at, line, terminals: [], hasLeft: () => false };
  return applyObservations(accountNumber, [[line.serviceLineNumber, observation]], actor);
}

const READERS = {
  /** One call, where the line with its address and devices takes three. */
  async line(target: Reread) {
    const at = Date.now();
    await storeLine(target, await fetchLine(target.starlink, target.serviceLineNumber), at);
  },
  devices: ({ starlink, actor, ...line }: Reread) => refreshLine(starlink, line, actor),
  async usage({ starlink, serviceLineNumber }: Reread) {
    const line = await findLine(serviceLineNumber);
    if (line) await syncLineUsage(starlink, line);
  },
};

/** Never throws: the command is over, and must not be reported as failed. The next sync catches up. */
export async function reread(target: Reread, parts: (keyof typeof READERS)[]) {
  const { serviceLineNumber } = target;
  let wasBudgetSpent = false;
  for (const part of parts) {
    await READERS[part](target).catch((error: unknown) => {
      wasBudgetSpent ||= failedWith(error, 'rate_limited');
      log.warn('A changed line was not reread', { serviceLineNumber, part, error });
    });
  }
  return { wasBudgetSpent };
}

/** Never throws. Starlink answers an opening with the whole line, which spares a reread. */
export async function storeOpened(accountNumber: string, line: StarlinkLine, actor: Actor) {
  await storeLine({ accountNumber, actor }, line, Date.now()).catch((error: unknown) =>
    log.warn('An opened line was not stored', { error }),
  );
}

/** Never throws. The new `observedAt` stops a listing that was read earlier from undoing it. */
export async function storeAccepted(
  serviceLineNumber: string,
  fieldsOf: (stored: Line) => Partial<Line>,
) {
  await changeLine(serviceLineNumber, (stored) => ({
    line: { ...stored, ...fieldsOf(stored), observedAt: Date.now() },
    writes: [],
  })).catch((error: unknown) => log.warn('A change was not stored', { serviceLineNumber, error }));
}
