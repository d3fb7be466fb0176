import { createRequire } from 'node:module';
import * as z from 'zod';
import { AwsError } from '../service';

// dynalite's own server accepts any caller, so its actions are called directly. It has no types.
const load = createRequire(import.meta.url);
const database = load('dynalite/db');
const validations = load('dynalite/validations');

export const itemSchema = z.record(z.string(), z.unknown());

const failureSchema = z.object({
  statusCode: z.number(),
  body: z.object({ __type: z.string(), message: z.string().optional() }),
});

function toAwsError(thrown: unknown): unknown {
  const failure = failureSchema.safeParse(thrown).data;
  if (!failure) return thrown;
  const type = failure.body.__type.replace(/^.*#/, '');
  return new AwsError(type, failure.body.message ?? type, failure.statusCode);
}

/** dynalite on a LevelDB folder. */
export class Engine {
  private readonly store;

  constructor(path: string) {
    this.store = database.create({ path, createTableMs: 0 });
  }

  open(): Promise<void> {
    return this.store.db.open();
  }

  close(): Promise<void> {
    return new Promise((resolve) => this.store.lifecycleManager.gracefulClose(() => resolve()));
  }

  async run(action: string, input: unknown): Promise<Record<string, unknown>> {
    const name = validations.toLowerFirst(action);
    const rules = load(`dynalite/validations/${name}`);
    try {
      const data = validations.checkTypes(input, rules.types);
      validations.checkValidations(data, rules.types, rules.custom, this.store);
      return await new Promise((resolve, reject) => {
        load(`dynalite/actions/${name}`)(this.store, data, (error: unknown, result: object) =>
          error ? reject(error) : resolve({ ...result }),
        );
      });
    } catch (error) {
      throw toAwsError(error);
    }
  }
}
