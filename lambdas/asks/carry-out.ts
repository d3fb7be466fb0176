import type { Principal } from '#shared/access/principal';
import { conflict, invalidField, invalidInput } from '#shared/api/errors';
import { commandFor } from '#shared/asks/command';
import type { Approval } from '#shared/asks/contracts';
import { blocksKey } from '#shared/catalog/package-change';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan } from '#shared/line-commands/plan';
import { requestMessageSchema } from '#shared/requests/messages';
import { actorOf } from '../audit/audit-log';
import { findProduct } from '../catalog/product-store';
import { findOrder } from '../line-commands/order-store';
import { runCommand } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { describeTopUp } from '../purchases/quotes';
import { sell, wasPlaced } from '../purchases/sell';
import { acceptRequest } from '../requests/intake';
import { findRequest } from '../requests/request-store';
import { wakeDispatcher } from '../requests/wake-dispatcher';
import { workIdOf, type StoredAsk } from './ask-store';

/** What approving led to, in words for the asker. */
interface Outcome {
  text: string;
  workflowId?: string;
}

/** How far an earlier approval got, if it was cut off before it was recorded. */
export async function earlierWork({ askId, serviceLineNumber }: StoredAsk) {
  if (await findRequest(workIdOf(askId))) return 'started';
  const order = serviceLineNumber ? await findOrder(serviceLineNumber, workIdOf(askId)) : null;
  if (!wasPlaced(order)) return null;
  return order.outcome === 'unconfirmed' ? 'unconfirmed' : 'started';
}

function checkHolder(ask: StoredAsk, line: Line): void {
  if (line.clientId === ask.clientId) return;
  throw conflict('This line has changed hands since the request was made. Decline it.');
}

async function startWorkflow(caller: Principal, ask: StoredAsk, approval: Approval) {
  const { kind, serviceLineNumber, clientId } = ask;
  const { address = ask.address, kitId = ask.kitId, serviceLineName = ask.siteName } = approval;
  const workflowId = workIdOf(ask.askId);
  if (!(await findRequest(workflowId))) {
    const type = kind === 'move' ? 'address_change' : 'activation';
    const asked = { type, address, kitId, serviceLineName, serviceLineNumber, clientId };
    const message = requestMessageSchema.safeParse({
      ...approval,
      ...asked,
      requestId: workflowId,
    });
    if (!message.success) throw invalidInput(message.error);
    await acceptRequest(message.data, actorOf(caller));
  }
  await wakeDispatcher();
  return { text: 'Approved. The work has started.', workflowId };
}

/** What a request with a price is sold as. That price must not go with anything else. */
async function goodsOf({ plan, sale }: StoredAsk, line: Line, command: LineCommand) {
  if (command.type === 'change_package' && plan) {
    const isAsAsked =
      command.productId === plan.productId && blocksKey(command.blocks) === blocksKey(plan.blocks);
    if (isAsAsked) return { command, description: plan.label };
    throw conflict(`The client agreed a price for ${plan.label}. Approve that, or decline.`);
  }
  const block = (await findProduct(line.accountNumber, line.productId ?? 'unknown'))?.topUp;
  const isAsQuoted = sale?.prices[0]?.productKey === `top_up:${block?.productId}`;
  if (command.type === 'top_up' && block && isAsQuoted) {
    return { command, description: describeTopUp(block, command.count) };
  }
  throw conflict("The line's package has changed since the client saw the price. Decline it.");
}

async function placeOrder(caller: Principal, ask: StoredAsk, line: Line, approval: Approval) {
  const { askId, sale, counted } = ask;
  const { serviceLineNumber } = line;
  const orderId = workIdOf(askId);
  const command = commandFor(ask, approval);
  if (!command) throw invalidField('productId', 'Choose the package');
  const options = { orderId, shown: approval.shown, notes: `Asked for by ${ask.askedBy}` };
  if (sale) {
    const goods = await goodsOf(ask, line, command);
    return sell(
      caller,
      { ...goods, line, orderId, sale, counted, approvedFor: ask.askedBy },
      options,
    );
  }
  const beforeOrder = async () => checkHolder(ask, await requireLine(caller, serviceLineNumber));
  return runCommand(caller, serviceLineNumber, command, { ...options, beforeOrder });
}

function describeOrder({ kind }: StoredAsk, { isUnchanged, applies, effectiveAt }: Plan): string {
  if (isUnchanged) return 'The site was already as you asked.';
  if (kind === 'top_up') return 'The data has been added.';
  const day = effectiveAt?.slice(0, 10) ?? 'the next bill date';
  const what = kind === 'cancellation' ? 'Service ends' : 'The new plan starts';
  return `${what} ${applies === 'now' ? 'now' : `on ${day}`}.`;
}

/** Hands a request to the workflow or command that does it. A repeat starts nothing more. */
export async function carryOut(
  caller: Principal,
  ask: StoredAsk,
  approval: Approval,
): Promise<Outcome> {
  if (!ask.serviceLineNumber) return startWorkflow(caller, ask, approval);
  const line = await requireLine(caller, ask.serviceLineNumber);
  const earlier = await earlierWork(ask);
  if (!earlier) checkHolder(ask, line);
  if (ask.kind === 'move') return startWorkflow(caller, ask, approval);
  if (earlier === 'started') return { text: 'Approved. The order has been placed.' };
  const { plan } = await placeOrder(caller, ask, line, approval);
  return { text: `Approved. ${describeOrder(ask, plan)}` };
}
