import * as z from 'zod';
import { AwsError } from '../service';
import type { Template } from '../template';
import { itemSchema, type Engine } from './engine';

const tableSchema = z.object({
  KeySchema: z.unknown(),
  AttributeDefinitions: z.unknown(),
  BillingMode: z.string(),
  GlobalSecondaryIndexes: z.unknown().optional(),
});

/** Creates the template's tables where they are missing, and resolves to their names. */
export async function createTables(engine: Engine, template: Template): Promise<string[]> {
  const tables = template.resources('AWS::DynamoDB::Table', tableSchema);
  const { TableNames } = await engine.run('ListTables', {});
  for (const { id, properties } of tables) {
    if (z.array(z.string()).parse(TableNames).includes(id)) continue;
    await engine.run('CreateTable', { TableName: id, ...properties });
  }
  // dynalite activates a table on a timer, and refuses calls until then.
  for (const { id } of tables) {
    for (let tries = 0; ; tries++) {
      const { Table } = await engine.run('DescribeTable', { TableName: id });
      if (z.object({ TableStatus: z.literal('ACTIVE') }).safeParse(Table).success) break;
      if (tries > 500) throw new AwsError('ResourceInUseException', `${id} was left half created`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }
  return tables.map((table) => table.id);
}

type Run = Engine['run'];

export async function* scan(run: Run, TableName: string, options = {}) {
  let ExclusiveStartKey: unknown;
  do {
    const page = await run('Scan', { TableName, ExclusiveStartKey, Limit: 500, ...options });
    yield* z.array(itemSchema).parse(page.Items);
    ExclusiveStartKey = page.LastEvaluatedKey;
  } while (ExclusiveStartKey);
}

export async function deleteExpired(run: Run, TableName: string, now: number): Promise<void> {
  const expired = () => ({
    ExpressionAttributeNames: { '#ttl': 'ttl' },
    ExpressionAttributeValues: { ':now': { N: String(Math.floor(now / 1000)) } },
  });
  const condition = '#ttl < :now';
  for await (const { pk, sk } of scan(run, TableName, {
    FilterExpression: condition,
    ...expired(),
  })) {
    const request = { TableName, Key: { pk, sk }, ConditionExpression: condition, ...expired() };
    await run('DeleteItem', request).catch((error: unknown) => {
      if (!(error instanceof AwsError)) throw error;
    });
  }
}
