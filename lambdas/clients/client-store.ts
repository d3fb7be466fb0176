import { conflict, notFound } from '#shared/api/errors';
import { clientSchema, type Client } from '#shared/clients/contracts';
import { clientsChangedWrite } from '../fleet/read-model-store';
import type { Write } from '../platform/dynamo';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';

function keyOf(clientId: string) {
  return { pk: 'CLIENTS', sk: clientId };
}

/** An item per name in use, which is how DynamoDB keeps names unique. */
function nameKey(name: string) {
  return { pk: `CLIENT_NAME#${name.normalize('NFC').toLowerCase()}`, sk: 'NAME' };
}

export function findClient(clientId: string): Promise<Client | null> {
  return mainTable.get(keyOf(clientId), clientSchema);
}

export function listClients(): Promise<Client[]> {
  return mainTable.query({ pk: 'CLIENTS' }, clientSchema);
}

export function newClientWrites(client: Client): Write[] {
  const taken = 'A client with this name already exists';
  return [
    mainTable.toPut(
      { ...nameKey(client.name), clientId: client.clientId },
      { condition: IS_NEW, orElse: conflict(taken, { name: taken }) },
    ),
    mainTable.toPut({ ...keyOf(client.clientId), ...client }),
    clientsChangedWrite(),
  ];
}

export function clientExistsCheck(clientId: string): Write {
  return mainTable.toCheck(keyOf(clientId), { condition: EXISTS, orElse: notFound('Client') });
}
