import type { Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Plan } from '#shared/line-commands/plan';
import { loadPlanFacts } from '../catalog/plan-facts';
import type { Line } from '../lines/line';
import { canSee } from '../lines/line-access';
import { groupBy } from '../platform/chunks';
import { definitionOf, requirePermission } from './definitions';
import { planOf } from './plan';
import { productsById } from './stored-facts';

/** A line's plan, or why the command would be refused. */
export interface Preview {
  serviceLineNumber: string;
  plan: Plan | null;
  problem: string | null;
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
      const { serviceLineNumber } = line;
      try {
        const draft = command.plan(input, { line, products });
        const plan = planOf(draft, facts.nextBillDate(serviceLineNumber), Date.now());
        previews.push({ serviceLineNumber, plan, problem: null });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        previews.push({ serviceLineNumber, plan: null, problem: error.message });
      }
    }
  }
  return previews;
}
