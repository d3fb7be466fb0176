import type { Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan } from '#shared/line-commands/plan';
import { actorOf } from '../audit/audit-log';
import { loadPlanFacts } from '../catalog/plan-facts';
import type { Line } from '../lines/line';
import { canSee } from '../lines/line-access';
import { groupBy } from '../platform/chunks';
import { starlinkForUser } from '../starlink/client';
import type { Facts } from './command';
import { definitionOf, requirePermission } from './definitions';
import { planOf } from './plan';
import { nextBillDateOf, productsById } from './stored-facts';

/** A line's plan, or why the command would be refused. */
export interface Preview {
  serviceLineNumber: string;
  plan: Plan | null;
  problem: string | null;
}

function previewOf(
  input: LineCommand,
  facts: Facts<unknown>,
  nextBillDate: string | null,
): Preview {
  const { serviceLineNumber } = facts.line;
  try {
    const plan = planOf(definitionOf(input).plan(input, facts), nextBillDate, Date.now());
    return { serviceLineNumber, plan, problem: null };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { serviceLineNumber, plan: null, problem: error.message };
  }
}

/** What a command would do to each line, from stored data alone. A plan can be an order's `shown`. */
export async function previewCommand(
  caller: Principal,
  lines: Line[],
  input: LineCommand,
): Promise<Preview[]> {
  const command = definitionOf(input);
  requirePermission(caller, command);
  const visible = lines.filter((line) => canSee(caller, line));
  const previews: Preview[] = [];
  for (const [accountNumber, ofAccount] of groupBy(visible, (line) => line.accountNumber)) {
    const [products, facts] = await Promise.all([
      productsById(accountNumber),
      loadPlanFacts(accountNumber),
    ]);
    for (const line of ofAccount) {
      const nextBillDate = facts.nextBillDate(line.serviceLineNumber);
      previews.push(previewOf(input, { line, products }, nextBillDate));
    }
  }
  return previews;
}

/** For a dialog: the plan that an order would have at this moment, at the cost of a Starlink call. */
export async function previewLive(caller: Principal, line: Line, input: LineCommand) {
  const command = definitionOf(input);
  requirePermission(caller, command);
  const starlink = starlinkForUser(line.accountNumber, caller);
  const [seen, products, nextBillDate] = await Promise.all([
    command.look?.({ input, line, starlink, actor: actorOf(caller) }),
    productsById(line.accountNumber),
    nextBillDateOf(line),
  ]);
  return previewOf(input, { line, seen, products }, nextBillDate);
}
