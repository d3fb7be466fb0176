import { actingOn, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { LineCommand } from '#shared/line-commands/commands';
import { MINUTE, SECOND } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import { requireLine } from '../lines/line-access';
import { announce } from '../platform/events';
import { inTurn } from '../platform/lease';
import { starlinkFor } from '../starlink/client';
import { withCoolDown } from '../starlink/cool-down';
import { failedWith, StarlinkError } from '../starlink/errors';
import { openLine, scopeOfNewLine, type OpenLine } from './commands/open-line';
import { coolDownOf } from './cool-downs';
import { definitionOf, requirePermission } from './definitions';
import type { Order } from './order-store';
import { placeOrder, type Placing, type Terms } from './place-order';
import { reread, storeAccepted } from './reread';
import { nextBillDateOf } from './stored-facts';
import { checkTopUpLimit } from './top-up-limit';

export interface Options extends Terms {
  /** Given by a job or a workflow step. Without it, a person is waiting for an HTTP reply. */
  deadline?: number;
  /** Lets work that is run again after a crash take back the lock that it left. */
  holder?: string;
  /** For the audit log. */
  notes?: string;
}

/** Nothing was done, and trying again shortly will do. */
export class LineBusy extends ApiError {
  constructor() {
    super(409, 'conflict', 'Another change to this line is under way. Please try again shortly.');
  }
}

/** The lock outlasts the Starlink calls, each of which still gets a second after their deadline. */
const INTERACTIVE = { starlinkMs: 18 * SECOND, lockMs: 30 * SECOND, tries: 11 };
const BACKGROUND = { starlinkMs: 100 * SECOND, lockMs: 2 * MINUTE, tries: 1 };

function paceOf({ deadline }: Options) {
  return deadline === undefined ? INTERACTIVE : BACKGROUND;
}

function contextOf(caller: Principal, accountNumber: string, options: Options) {
  const { deadline, notes } = options;
  const until = Math.min(Date.now() + paceOf(options).starlinkMs, deadline ?? Infinity);
  const priority = deadline === undefined ? 'interactive' : 'background';
  const starlink = starlinkFor(accountNumber, { priority, caller, deadline: until });
  return { starlink, actor: actorOf(caller), notes };
}

/**
 * One order per line at a time, from its read of the line to its write. Otherwise one purchase could
 * be taken for another's effect, and a product set just after a cancellation would resume the line.
 */
function underLock<Result>(scope: string, options: Options, work: () => Promise<Result>) {
  const { lockMs, tries } = paceOf(options);
  const name = `line-action#${scope}`;
  const { holder } = options;
  return inTurn({ name, durationMs: lockMs, tries, holder, busy: new LineBusy() }, work);
}

async function rereadTouched(placing: Placing, serviceLineNumber: string | null) {
  if (!serviceLineNumber) return;
  const { command, run } = placing;
  const { starlink, actor, line, input } = run;
  const target = { starlink, actor, accountNumber: line.accountNumber, serviceLineNumber };
  const { wasBudgetSpent } = await reread(target, command.rereads(input));
  if (wasBudgetSpent) placing.onLeftStale?.();
}

async function placeAndReread(placing: Placing): Promise<Order> {
  const { command, run } = placing;
  const { order, isRepeat } = await placeOrder(placing).catch(async (error: unknown) => {
    if (failedWith(error, 'unknown_outcome')) {
      await rereadTouched(placing, run.line.serviceLineNumber);
    }
    throw error;
  });
  const isNew = order.outcome === 'done' && !isRepeat;
  const isStored = isNew && (command.store || placing.isLineFresh);
  if (!isStored) await rereadTouched(placing, order.serviceLineNumber);
  const { accepted } = command;
  if (isNew && accepted && order.serviceLineNumber) {
    await storeAccepted(order.serviceLineNumber, (stored) => accepted(run.input, order, stored));
  }
  await announce(['lines', 'history', ...(command.topics ?? [])], {
    clientIds: [run.line.clientId],
  });
  return order;
}

/**
 * The one way to change a line at Starlink. Resolves to the order, which is `done` or `unchanged`.
 * A `StarlinkError` of `unknown_outcome` means that it may have happened: the same `orderId` looks again.
 */
export async function runCommand(
  caller: Principal,
  serviceLineNumber: string,
  input: LineCommand,
  options: Options = {},
): Promise<Order> {
  const command = definitionOf(input);
  requirePermission(caller, command);
  const seen = await requireLine(caller, serviceLineNumber);
  const context = contextOf(actingOn(caller, seen), seen.accountNumber, options);
  const beforeOrder = async () => {
    if (input.type === 'top_up') await checkTopUpLimit(caller, serviceLineNumber, input.count);
    await options.beforeOrder?.();
  };
  const place = async () => {
    // Read again, as whoever had the lock may have changed it.
    const line = await requireLine(caller, serviceLineNumber);
    return placeAndReread({
      ...options,
      beforeOrder,
      command,
      run: { ...context, input, line },
      scope: serviceLineNumber,
      subject: { type: 'line', id: serviceLineNumber },
      nextBillDate: () => nextBillDateOf(line),
    });
  };
  const coolDown = coolDownOf(serviceLineNumber, input, options.orderId);
  const order = await withCoolDown(caller, coolDown, () =>
    underLock(serviceLineNumber, options, place),
  );
  const next = order.outcome === 'done' && command.followUp?.(order);
  if (next) {
    const { deadline, holder, notes } = options;
    const terms = { deadline, holder, notes, orderId: `${order.orderId}#follow-up` };
    await runCommand(caller, serviceLineNumber, next.command, terms).catch((error: unknown) => {
      if (!(error instanceof StarlinkError)) throw error;
      throw new StarlinkError(error.failure, `${next.failure}. ${error.message}`);
    });
  }
  return order;
}

/** As `runCommand`, for the one command that has no line yet. `subject` is what asked for it. */
export function runOpenLine(
  caller: Principal,
  { accountNumber, clientId }: { accountNumber: string; clientId: string | null },
  input: OpenLine,
  options: Options & Pick<Placing, 'subject'>,
): Promise<Order> {
  requirePermission(caller, openLine);
  const scope = scopeOfNewLine(input.addressReferenceId);
  const line = { accountNumber, clientId, serviceLineNumber: null };
  const run = { ...contextOf(caller, accountNumber, options), input, line };
  const placing = { ...options, command: openLine, run, scope, nextBillDate: async () => null };
  return underLock(scope, options, () => placeAndReread(placing));
}
