import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { actorOf, auditCommand } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { refreshLine } from '../lines/refresh-line';
import { log } from '../platform/log';
import { starlinkForUser, type StarlinkClient } from '../starlink/client';
import { fetchLineData } from '../starlink/line-data';
import { findIntent, spendOnce } from '../starlink/spend-once';
import { inLineTurn } from './line-turn';

type LineData = Awaited<ReturnType<typeof fetchLineData>>;

export interface LineCommand {
  line: Line;
  starlink: StarlinkClient;
  /** The line as Starlink has it just before the command. */
  before: LineData;
  /** Records the command in the audit log round sending it. */
  audited(
    action: AuditAction,
    change: { before?: object; after: object },
    send: () => Promise<unknown>,
  ): Promise<unknown>;
}

/** Runs a command on a line, then rereads the line so that the change shows at once. */
export async function runLineCommand(
  caller: Principal,
  serviceLineNumber: string,
  command: (context: LineCommand) => Promise<unknown>,
) {
  const line = await requireLine(caller, serviceLineNumber);
  const { accountNumber } = line;
  const starlink = starlinkForUser(accountNumber, caller);
  const actor = actorOf(caller);
  const subject = { type: 'line', id: serviceLineNumber };
  const audited: LineCommand['audited'] = (action, { before, after }, send) =>
    auditCommand(
      { actor, action, subject, accountNumber, before: { ...before }, after: { ...after } },
      send,
    );

  await inLineTurn(serviceLineNumber, async () =>
    command({ line, starlink, audited, before: await fetchLineData(starlink, serviceLineNumber) }),
  );
  // The command went through, so a failed reread must not be reported as its failure.
  await refreshLine(starlink, line, actor).catch((error: unknown) =>
    log.warn('A changed line was not reread', { serviceLineNumber, error }),
  );
  return {};
}

interface Order {
  action: AuditAction;
  purchaseId: string;
  details: object;
  /** Throws if the order cannot be placed. It is not asked again for a repeat. */
  prepare(): void | Promise<void>;
  send(): Promise<unknown>;
  /** Whether the line shows the purchase, given its top-ups before the first attempt. */
  shows(now: LineData, topUpsBefore: number): boolean | Promise<boolean>;
}

const baselineSchema = z.object({ description: z.string(), topUps: z.number() });

export function intentKey(line: Line, purchaseId: string): string {
  return `line#${line.serviceLineNumber}#${purchaseId}`;
}

/** Places an order that spends money, once per purchase id. */
export async function placeOrder({ line, starlink, before, audited }: LineCommand, order: Order) {
  const key = intentKey(line, order.purchaseId);
  const description = JSON.stringify([order.action, order.details]);
  const earlier = await findIntent(key);
  const baseline = baselineSchema.parse(
    earlier?.baseline ?? { description, topUps: before.topUpsThisCycle },
  );
  if (baseline.description !== description) {
    throw conflict(
      'This was already ordered with other details. Check the line, then start again.',
    );
  }
  if (earlier?.outcome !== undefined) return;
  if (!earlier) await order.prepare();

  await audited(order.action, { after: { ...order.details, purchaseId: order.purchaseId } }, () =>
    spendOnce({
      key,
      baseline,
      send: () => order.send().then(() => 'bought'),
      findEffect: async () => {
        const now = await fetchLineData(starlink, line.serviceLineNumber);
        return (await order.shows(now, baseline.topUps)) ? 'bought' : null;
      },
    }),
  );
}
