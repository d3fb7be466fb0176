import { marshall } from '@aws-sdk/util-dynamodb';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { packJson } from '../../lambdas/platform/packed-json';

/** An open incident of some lines, for tests that need its pages or routes and no real outage. */
export async function storeIncident(portal, ...serviceLineNumbers) {
  const [incidentId, now] = ['2030-01-01-stored', portal.clock.now()];
  const incident = { incidentId, version: 1, scope: 'area', startedAt: now, updates: [], parts: 1 };
  const unset = { place: null, mostlyBackAt: null, endedAt: null, endedBy: null, owner: null };
  const lines = Buffer.from(packJson(serviceLineNumbers.map((number) => [number, now]))).toString(
    'base64',
  );
  const part = marshall({ pk: `INCIDENT#${incidentId}`, sk: 'LINES#0', addedAt: now });
  const items = [
    { ...part, lines: { B: lines } },
    marshall({ pk: 'INCIDENTS', sk: incidentId, ...incident, ...unset }),
  ];
  const database = dynamodb.of(portal.host);
  const TableName = database.tableNames.find((name) => name.includes('Main'));
  for (const Item of items) await database.run('PutItem', { TableName, Item });
  return { incidentId };
}
