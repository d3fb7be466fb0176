import * as z from 'zod';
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
