import { join } from 'node:path';
import * as z from 'zod';
import { HOUR } from '#shared/time/durations';
import { AwsError, defineService, dispatch, type AwsCall } from '../service';
import { arn } from '../template';
import { itemBytes, readUnits, writeUnits, type Usage } from './capacity';
import { Engine, itemSchema, type Run } from './engine';
import { deleteExpired, scan } from './scans';
import { MAX_ITEM_BYTES, tableSchema } from './storage';
import { keyOf, RequestTokens, stepsOf, transact, writeSchema } from './transactions';

const readSchema = z.object({
  TableName: z.string(),
  IndexName: z.string().optional(),
  ConsistentRead: z.boolean().default(false),
  Key: itemSchema.optional(),
  ExpressionAttributeValues: itemSchema.optional(),
});

const batchGetSchema = z.object({
  RequestItems: z.record(
    z.string(),
    z.object({ Keys: z.array(itemSchema), ConsistentRead: z.boolean().default(false) }),
  ),
});

const batchSchema = z.object({
  RequestItems: z.record(
    z.string(),
    z.array(
      z.object({
        PutRequest: z.object({ Item: itemSchema }).optional(),
        DeleteRequest: z.object({ Key: itemSchema }).optional(),
      }),
    ),
  ),
});

type Write = z.infer<typeof writeSchema>;

function tableArn(name: string): string {
  return arn('dynamodb', `table/${name}`);
}

function checkWrite(call: AwsCall, action: string, write: Write): void {
  call.authorize(`dynamodb:${action}`, tableArn(write.TableName));
  if (itemBytes(write.Item) > MAX_ITEM_BYTES) {
    throw new AwsError('ValidationException', 'Item size has exceeded the maximum allowed size');
  }
}

export const dynamodb = defineService(
  { 'AWS::DynamoDB::Table': (id) => ({ Ref: id, Arn: tableArn(id) }) },
  async (host) => {
    const tables = host.template
      .resources('AWS::DynamoDB::Table', tableSchema)
      .map(({ id, properties }) => ({ TableName: id, ...properties }));
    const tableNames = tables.map((table) => table.TableName);
    const engine = new Engine(join(host.dataDir, 'dynamodb'), tables);
    await engine.open();
    const { run } = engine;

    const meters = new Set<Usage[]>();
    const record = (call: AwsCall, table: string, pk: unknown, units: Partial<Usage>) => {
      const partition = String(Object.values(pk ?? {})[0]);
      const usage = { principal: call.principal, table, partition, readUnits: 0, writeUnits: 0 };
      for (const meter of meters) meter.push({ ...usage, ...units });
    };

    /** Metering costs two more reads a write, so it happens only while someone measures. */
    const metered = async <Result>(call: AwsCall, writes: Write[], work: () => Promise<Result>) => {
      if (meters.size === 0) return work();
      const keys = writes.map((write) => ({ TableName: write.TableName, Key: keyOf(write) }));
      const read = () => Promise.all(keys.map((key) => run('GetItem', key)));
      const before = await read();
      try {
        return await work();
      } finally {
        const factor = call.action === 'TransactWriteItems' ? 2 : 1;
        const after = await read();
        for (const [position, { TableName, Key }] of keys.entries()) {
          const units = factor * writeUnits(before[position]?.Item, after[position]?.Item);
          record(call, TableName, Key.pk, { writeUnits: units });
        }
      }
    };

    let readEventually: Run = run;
    const read = async (call: AwsCall) => {
      const { TableName, IndexName, ConsistentRead, ...request } = readSchema.parse(call.input);
      const resource = tableArn(TableName) + (IndexName ? `/index/${IndexName}` : '');
      call.authorize(`dynamodb:${call.action}`, resource);
      const result = await (ConsistentRead ? run : readEventually)(call.action, call.input);
      if (meters.size > 0) {
        const pk = request.Key?.pk ?? request.ExpressionAttributeValues?.[':pk'];
        const items = [result.Items ?? result.Item].flat();
        record(call, TableName, pk, { readUnits: readUnits(items, ConsistentRead) });
      }
      return result;
    };

    /** Each item is priced by itself, also one that does not exist. */
    const readBatch = async (call: AwsCall) => {
      const requests = Object.entries(batchGetSchema.parse(call.input).RequestItems);
      for (const [table] of requests) call.authorize('dynamodb:BatchGetItem', tableArn(table));
      const isConsistent = requests.every(([, { ConsistentRead }]) => ConsistentRead);
      const result = await (isConsistent ? run : readEventually)(call.action, call.input);
      for (const [TableName, { Keys, ConsistentRead }] of meters.size > 0 ? requests : []) {
        for (const Key of Keys) {
          const { Item } = await run('GetItem', { TableName, Key });
          record(call, TableName, Key.pk, { readUnits: readUnits([Item], ConsistentRead) });
        }
      }
      return result;
    };

    const write = (call: AwsCall, writes: Write[]) => {
      for (const each of writes) checkWrite(call, call.action, each);
      return metered(call, writes, () => run(call.action, call.input));
    };
    const writeOne = (call: AwsCall) => write(call, [writeSchema.parse(call.input)]);

    const tokens = new RequestTokens(host.clock.now);
    const actions = dispatch<AwsCall>({
      GetItem: read,
      BatchGetItem: readBatch,
      Query: read,
      Scan: read,
      PutItem: writeOne,
      UpdateItem: writeOne,
      DeleteItem: writeOne,
      BatchWriteItem(call) {
        const writes = Object.entries(batchSchema.parse(call.input).RequestItems).flatMap(
          ([TableName, requests]) =>
            requests.map((each) => ({ TableName, ...each.PutRequest, ...each.DeleteRequest })),
        );
        return write(call, writes);
      },
      async TransactWriteItems(call) {
        const steps = stepsOf(call.input);
        for (const step of steps) checkWrite(call, step.action, step.write);
        const writes = steps.map((step) => step.write);
        await tokens.once(call.input, () => metered(call, writes, () => transact(engine, steps)));
      },
    });

    const sweep = async () => {
      for (const name of tableNames) await deleteExpired(run, name, host.clock.now());
    };
    const sweeper = setInterval(() => sweep().catch((error) => host.print(String(error))), HOUR);

    return {
      aws: { dynamodb: actions },
      tableNames,
      /** A raw call that skips IAM and the meter. */
      run,
      scan: (tableName: string) => scan(run, tableName),
      /** Deletes the items whose `ttl` has passed, which otherwise happens hourly. */
      sweep,
      /**
       * From now on, a read that is not consistent, as none of an index is, sees the tables as they
       * were `lagOf()` milliseconds ago. So a later read may see less than an earlier one.
       */
      lagReads(maxLagMs: number, lagOf: () => number) {
        // Twice as long, so that a slow query's past is not dropped under it.
        const runAgo = engine.keepPast(host.clock.now, 2 * maxLagMs);
        readEventually = (action, input) => runAgo(Math.min(lagOf(), maxLagMs))(action, input);
      },
      /** The capacity that all functions consumed while `work` ran. */
      async measure(work: () => Promise<unknown>): Promise<Usage[]> {
        const meter: Usage[] = [];
        meters.add(meter);
        await work().finally(() => meters.delete(meter));
        return meter;
      },
      stop: () => {
        clearInterval(sweeper);
        return engine.close();
      },
    };
  },
);
