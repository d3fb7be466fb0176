import * as z from 'zod';
import { AwsError } from '../service';
import { itemSchema, type Run } from './engine';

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
