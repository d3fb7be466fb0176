import { createRequire } from 'node:module';
import * as z from 'zod';
import { AwsError } from '../service';
import { RecentPast } from './recent-past';
import { storeOn, type Change, type Level, type Reader, type Table } from './storage';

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

const READS = ['GetItem', 'BatchGetItem', 'Query', 'Scan'];

export type Run = (action: string, input: unknown) => Promise<Record<string, unknown>>;

/** dynalite's actions on a LevelDB folder. */
export class Engine {
  private readonly level: Level;
  private past: RecentPast | null = null;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    path: string,
    private readonly tables: Table[],
  ) {
    this.level = database.create({ path }).db;
  }

  open(): Promise<void> {
    return this.level.open();
  }

  close(): Promise<void> {
    return this.inTurn(() => this.level.close());
  }

  readonly run: Run = (action, input) =>
    READS.includes(action) ? this.rehearse(action, input) : this.write((run) => run(action, input));

  /** Runs an action and saves nothing. */
  readonly rehearse: Run = (action, input) => this.act(action, input, []);

  /** From now on, keeps what writes replace. Returns a `Run` of reads as they were some time ago. */
  keepPast(now: () => number, keptMs: number): (agoMs: number) => Run {
    const past = (this.past = new RecentPast(this.level, now, keptMs));
    return (agoMs) => (action, input) => this.act(action, input, [], past.readerAt(now() - agoMs));
  }

  /**
   * Saves all that `work` ran, or none of it if `work` fails or the process is killed. No other
   * write runs meanwhile, and no action sees these changes until they are saved.
   */
  write<Result>(work: (run: Run) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      const changes: Change[] = [];
      const result = await work((action, input) => this.act(action, input, changes));
      this.past?.remember(changes);
      await this.level.batch(changes);
      return result;
    });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.lastWrite.then(work);
    this.lastWrite = result.catch(() => null);
    return result;
  }

  private async act(
    action: string,
    input: unknown,
    changes: Change[],
    reader: Reader = this.level,
  ): ReturnType<Run> {
    const name = validations.toLowerFirst(action);
    const rules = load(`dynalite/validations/${name}`);
    const store = storeOn(reader, this.tables, changes);
    try {
      const data = validations.checkTypes(input, rules.types);
      validations.checkValidations(data, rules.types, rules.custom, store);
      return await new Promise((resolve, reject) => {
        load(`dynalite/actions/${name}`)(store, data, (error: unknown, result: object) =>
          error ? reject(error) : resolve({ ...result }),
        );
      });
    } catch (error) {
      throw toAwsError(error);
    }
  }
}
