import * as z from 'zod';
import { SavedFile } from '../saved-file';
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

const priorSchema = z.object({
  TableName: z.string(),
  Key: itemSchema,
  Item: itemSchema.optional(),
});
type Prior = z.infer<typeof priorSchema>;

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

/** Transactions, which dynalite lacks: single writes, with a file that says how to undo them. */
export class Transactions {
  private readonly undo: SavedFile<Prior[]>;

  constructor(
    private readonly engine: Engine,
    undoPath: string,
  ) {
    this.undo = new SavedFile(undoPath, z.array(priorSchema), () => []);
  }

  async read(write: Step['write']): Promise<Prior> {
    const target = { TableName: write.TableName, Key: keyOf(write) };
    const { Item } = await this.engine.run('GetItem', { ...target });
    return priorSchema.parse({ ...target, Item });
  }

  /** Also runs at start, for a transaction that a kill cut short. */
  async rollBack(): Promise<void> {
    for (const prior of this.undo.value) await this.restore(prior);
    this.setUndo([]);
  }

  /** The caller must hold the database alone. Resolves to the items as they were before. */
  async apply(steps: Step[]): Promise<Prior[]> {
    const targets = steps.map(({ write }) =>
      JSON.stringify([write.TableName, keyOf(write).pk, keyOf(write).sk]),
    );
    if (new Set(targets).size < steps.length) {
      throw new AwsError('ValidationException', 'A transaction cannot touch one item twice');
    }
    const priors = await Promise.all(steps.map(({ write }) => this.read(write)));
    this.setUndo(priors);

    const outcomes = await Promise.allSettled(
      steps.map(({ action, write }, position) => {
        const prior = priors[position];
        const { Key: _key, ...condition } = write;
        const isCheck = action === ACTIONS.ConditionCheck && prior;
        return isCheck ? this.restore(prior, condition) : this.engine.run(action, write);
      }),
    );
    const failures = outcomes.flatMap((each) => (each.status === 'rejected' ? [each.reason] : []));
    if (failures.length === 0) {
      this.setUndo([]);
      return priors;
    }

    await this.rollBack();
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
  }

  /** With a condition, this is a check: it writes back what is already there. */
  private restore({ TableName, Key, Item }: Prior, condition = {}) {
    if (Item) return this.engine.run('PutItem', { ...condition, TableName, Item });
    return this.engine.run('DeleteItem', { ...condition, TableName, Key });
  }

  private setUndo(priors: Prior[]): void {
    this.undo.value = priors;
    this.undo.save();
  }
}
