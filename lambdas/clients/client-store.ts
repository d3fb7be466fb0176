import * as z from 'zod';
import { conflict, notFound } from '#shared/api/errors';
import { clientSchema, type Client } from '#shared/clients/contracts';
import { comparableName } from '#shared/clients/names';
import { clientsChangedWrite } from '../lines/read-model-store';
import type { Write } from '../platform/dynamo';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';

const IS_IN_USE = `${EXISTS} AND attribute_not_exists(#isDeleting)`;

function keyOf(clientId: string) {
  return { pk: 'CLIENTS', sk: clientId };
}

function deletedKey(clientId: string) {
  return { pk: 'DELETED_CLIENTS', sk: clientId };
}

/** An item per name in use, which is how DynamoDB keeps names unique. */
function nameKey(name: string) {
  return { pk: `CLIENT_NAME#${comparableName(name)}`, sk: 'NAME' };
}

export function findClient(clientId: string): Promise<Client | null> {
  return mainTable.get(keyOf(clientId), clientSchema);
}

export async function requireClient(clientId: string): Promise<Client> {
  const client = await findClient(clientId);
  if (!client) throw notFound('Client');
  return client;
}

/** Also of a deleted client, as past assignments still name it. */
export async function findClientName(clientId: string): Promise<string> {
  const named =
    (await findClient(clientId)) ??
    (await mainTable.get(deletedKey(clientId), z.object({ name: z.string() })));
  return named?.name ?? 'Unknown client';
}

export function listClients(): Promise<Client[]> {
  return mainTable.query({ pk: 'CLIENTS' }, clientSchema);
}

function claimNameWrite({ clientId, name }: Client): Write {
  const taken = 'A client with this name already exists';
  return mainTable.toPut(
    { ...nameKey(name), clientId },
    { condition: IS_NEW, orElse: conflict(taken, { name: taken }) },
  );
}

export function newClientWrites(client: Client): Write[] {
  return [
    claimNameWrite(client),
    mainTable.toPut({ ...keyOf(client.clientId), ...client }),
    clientsChangedWrite(),
  ];
}

/** Fails with `ConditionFailed` unless the stored client is still `before`. */
export function editedClientWrites(before: Client, after: Client): Write[] {
  const fields = ['name', 'contactEmail', 'contactPhone', 'notes'];
  const condition = [IS_IN_USE, ...fields.map((field) => `#${field} = :${field}`)].join(' AND ');
  const isRenamed = nameKey(before.name).pk !== nameKey(after.name).pk;
  return [
    mainTable.toPut({ ...keyOf(after.clientId), ...after }, { condition, values: before }),
    ...(isRenamed ? [claimNameWrite(after), mainTable.toDelete(nameKey(before.name))] : []),
    clientsChangedWrite(),
  ];
}

/** From this write on, the client takes no line, user or edit. */
export function beginDeletionWrites(clientId: string): Write[] {
  return [
    mainTable.toUpdate(keyOf(clientId), 'SET #isDeleting = :yes', {
      condition: IS_IN_USE,
      values: { yes: true },
    }),
    clientsChangedWrite(),
  ];
}

export function endDeletionWrites({ clientId, name }: Client): Write[] {
  return [
    mainTable.toDelete(keyOf(clientId), { condition: EXISTS }),
    mainTable.toDelete(nameKey(name)),
    mainTable.toPut({ ...deletedKey(clientId), name }),
    clientsChangedWrite(),
  ];
}

/** Belongs in every transaction that gives a client something, so that a deletion misses nothing. */
export function clientExistsCheck(clientId: string): Write {
  return mainTable.toCheck(keyOf(clientId), { condition: IS_IN_USE, orElse: notFound('Client') });
}
