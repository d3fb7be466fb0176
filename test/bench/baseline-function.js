// The plain design: an item for each telemetry row, and a list that selects every line.
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { BatchWriteCommand, DynamoDBDocumentClient, paginateQuery } from '@aws-sdk/lib-dynamodb';
import pMap from 'p-map';
import { itemsOf } from './baseline-items.js';

const client = DynamoDBDocumentClient.from(new DynamoDBClient({}));
const TableName = process.env.TELEMETRY_TABLE;

async function store(items) {
  const batches = Array.from({ length: Math.ceil(items.length / 25) }, (_, n) =>
    items.slice(25 * n, 25 * (n + 1)).map((Item) => ({ PutRequest: { Item } })),
  );
  const write = (batch) =>
    client.send(new BatchWriteCommand({ RequestItems: { [TableName]: batch } }));
  await pMap(batches, write, { concurrency: 4 });
}

async function selectAll(pk) {
  const query = {
    TableName,
    KeyConditionExpression: 'pk = :pk',
    ExpressionAttributeValues: { ':pk': pk },
  };
  const items = [];
  for await (const page of paginateQuery({ client }, query)) items.push(...page.Items);
  return JSON.stringify(items);
}

export function handler({ reply, list }) {
  return reply ? store(itemsOf(JSON.parse(reply))) : selectAll(list);
}
