import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { AwsError } from '../service';
import { itemSchema, type Engine } from './engine';

export const writeSchema = z.looseObject({
  TableName: z.string(),
  Key: itemSchema.optional(),
  Item: itemSchema.optional(),
});

const ACTIONS = {
  Put: 'PutItem',
  Update: 'UpdateItem',
  Delete: 'DeleteItem',
  ConditionCheck: 'ConditionCheckItem',
} as const;

const kindSchema = z.enum(['Put', 'Update', 'Delete', 'ConditionCheck']);
const requestSchema = z.object({
  TransactItems: z.array(z.partialRecord(kindSchema, writeSchema)).min(1).max(100),
});

type Step = { action: string; write: z.infer<typeof writeSchema> };

export function stepsOf(input: unknown): Step[] {
  return requestSchema.parse(input).TransactItems.flatMap((item) =>
    kindSchema.options.flatMap((kind) => {
      const write = item[kind];
      return write ? [{ action: ACTIONS[kind], write }] : [];
    }),
  );
}

export function keyOf({ Key, Item }: Step['write']) {
  return Key ?? { pk: Item?.pk, sk: Item?.sk };
}

/** A transaction, which dynalite lacks: single writes that are saved together. */
export async function transact(engine: Engine, steps: Step[]): Promise<void> {
  const targets = steps.map(({ write }) =>
    JSON.stringify([write.TableName, keyOf(write).pk, keyOf(write).sk]),
  );
  if (new Set(targets).size < steps.length) {
    throw new AwsError('ValidationException', 'A transaction cannot touch one item twice');
  }
  await engine.write(async (run) => {
    const outcomes = await Promise.allSettled(
      steps.map(({ action, write }) =>
        action === ACTIONS.ConditionCheck
          ? engine.rehearse(ACTIONS.Delete, write)
          : run(action, write),
      ),
    );
    const failures = outcomes.flatMap((each) => (each.status === 'rejected' ? [each.reason] : []));
    if (failures.length === 0) return;

    const unexpected = failures.find((error) => error.type !== 'ConditionalCheckFailedException');
    const CancellationReasons = outcomes.map(({ status }) => ({
      Code: status === 'rejected' ? 'ConditionalCheckFailed' : 'None',
    }));
    throw (
      unexpected ??
      new AwsError('TransactionCanceledException', 'Transaction cancelled', 400, {
        CancellationReasons,
      })
    );
  });
}

const TOKEN_LIFETIME_MS = 10 * MINUTE;
const tokenSchema = z.object({ ClientRequestToken: z.string().optional() });

/** A repeat of a transaction that is running, or was applied, gets that one's verdict. */
export class RequestTokens {
  /** Oldest first. */
  private readonly known = new Map<string, { until: number; verdict: Promise<void> }>();

  constructor(private readonly now: () => number) {}

  once(input: unknown, apply: () => Promise<void>): Promise<void> {
    for (const [token, { until }] of this.known) {
      if (until > this.now()) break;
      this.known.delete(token);
    }
    const token = tokenSchema.parse(input).ClientRequestToken;
    if (token === undefined) return apply();
    const earlier = this.known.get(token);
    if (earlier) return earlier.verdict;

    const verdict = apply().catch((error: unknown) => {
      this.known.delete(token);
      throw error;
    });
    this.known.set(token, { until: this.now() + TOKEN_LIFETIME_MS, verdict });
    return verdict;
  }
}
