import * as z from 'zod';
import { conflict, notFound } from '#shared/api/errors';
import { clientSchema, type Client } from '#shared/clients/contracts';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS, IS_NEW } from '../platform/tables';

const IS_IN_USE = `${EXISTS} AND attribute_not_exists(#isDeleting)`;

const clients = defineEntity({
  name: 'Client',
  pk: 'CLIENTS',
  sk: '{clientId}',
  schema: clientSchema,
  bound: 'Each field has a longest length',
});

const deletedClients = defineEntity({
  name: "Deleted client's name",
  pk: 'DELETED_CLIENTS',
  sk: '{clientId}',
  schema: z.object({ name: z.string() }),
  bound: 'One name',
});

/** An item per name in use, which is how DynamoDB keeps names unique. */
const clientNames = defineEntity({
  name: 'Client name in use',
  pk: 'CLIENT_NAME#{comparableName}',
  sk: 'NAME',
  schema: z.object({ clientId: z.string() }),
  bound: 'One id',
});

const externalIds = defineEntity({
  name: "Client's external id in use",
  pk: 'CLIENT_EXTERNAL_ID#{externalId}',
  sk: 'ID',
  schema: z.object({ clientId: z.string() }),
  bound: 'One id',
});

/** Lies beside the fleet's versions, so that one query tells a warm function all that is stale. */
export const clientListVersion = defineEntity({
  name: 'Version of the client list',
  pk: 'FLEET',
  sk: 'VERSION#clients',
  schema: z.looseObject({ version: z.int() }),
  bound: 'A counter for the list, and one for each of the 256 ways that an id can begin',
});
export type ClientListVersion = z.infer<typeof clientListVersion.declaration.schema>;

const PREFIX_LENGTH = 2;

/** How often the clients whose ids begin alike have changed, by that beginning. */
export function changesByPrefix(stored: ClientListVersion): Map<string, number> {
  const counters = Object.entries(stored).filter(([field]) => field.startsWith('c_'));
  return new Map(counters.map(([field, count]) => [field.slice('c_'.length), Number(count)]));
}

/** Belongs in every transaction that changes a client, so that cached client lists reload. */
function clientsChangedWrite(clientId: string): Write {
  const counter = `#c_${clientId.slice(0, PREFIX_LENGTH)}`;
  return clientListVersion.toUpdate({}, `SET #type = :type ADD #version :one, ${counter} :one`, {
    values: { type: 'clients', one: 1 },
  });
}

/** Keeps spacing, to find the items of release 0.1.0. A new name is tidied before it gets here. */
function nameKey(name: string) {
  return { comparableName: name.trim().normalize('NFC').toLowerCase() };
}

export function nameTaken() {
  const taken = 'A client with this name already exists';
  return conflict(taken, { name: taken });
}

export function findClient(clientId: string): Promise<Client | null> {
  return clients.get({ clientId });
}

export async function requireClient(clientId: string): Promise<Client> {
  const client = await findClient(clientId);
  if (!client) throw notFound('Client');
  return client;
}

export function findDeletedClient(clientId: string) {
  return deletedClients.get({ clientId });
}

/** Also of a deleted client, as past assignments still name it. */
export async function findClientName(clientId: string): Promise<string> {
  const named = (await findClient(clientId)) ?? (await deletedClients.get({ clientId }));
  return named?.name ?? 'Unknown client';
}

export function listClients(): Promise<Client[]> {
  return clients.query({});
}

export function listClientsFrom(prefix: string): Promise<Client[]> {
  return clients.query({}, { between: [prefix, `${prefix}~`] });
}

function claimNameWrite({ clientId, name }: Client): Write {
  return clientNames.toPut(
    { ...nameKey(name), clientId },
    { condition: IS_NEW, orElse: nameTaken() },
  );
}

function externalIdWrites(clientId: string, before = '', after = ''): Write[] {
  if (before === after) return [];
  const taken = 'Another client has this external ID';
  const isFree = { condition: IS_NEW, orElse: conflict(taken, { externalId: taken }) };
  return [
    ...(after ? [externalIds.toPut({ externalId: after, clientId }, isFree)] : []),
    ...(before ? [externalIds.toDelete({ externalId: before })] : []),
  ];
}

export function newClientWrites(client: Client): Write[] {
  return [
    claimNameWrite(client),
    ...externalIdWrites(client.clientId, '', client.externalId),
    clients.toPut(client),
    clientsChangedWrite(client.clientId),
  ];
}

/** Fails with `ConditionFailed` unless the stored client is still `before`. */
export function editedClientWrites(before: Client, after: Client): Write[] {
  const fields = ['name', 'contactEmail', 'contactPhone', 'notes'];
  const sameId =
    before.externalId === undefined
      ? 'attribute_not_exists(#externalId)'
      : '#externalId = :externalId';
  const condition = [IS_IN_USE, sameId, ...fields.map((field) => `#${field} = :${field}`)].join(
    ' AND ',
  );
  const isRenamed = nameKey(before.name).comparableName !== nameKey(after.name).comparableName;
  return [
    clients.toSet(after, after, { condition, values: before }),
    ...(isRenamed ? [claimNameWrite(after), clientNames.toDelete(nameKey(before.name))] : []),
    ...externalIdWrites(after.clientId, before.externalId, after.externalId),
    clientsChangedWrite(after.clientId),
  ];
}

/** From this write on, the client takes no line, user or edit. */
export function beginDeletionWrites(clientId: string): Write[] {
  return [
    clients.toSet({ clientId }, { isDeleting: true }, { condition: IS_IN_USE }),
    clientsChangedWrite(clientId),
  ];
}

export function endDeletionWrites({ clientId, name, externalId }: Client): Write[] {
  return [
    clients.toDelete({ clientId }, { condition: EXISTS }),
    clientNames.toDelete(nameKey(name)),
    ...externalIdWrites(clientId, externalId, ''),
    deletedClients.toPut({ clientId, name }),
    clientsChangedWrite(clientId),
  ];
}

/** Belongs in every transaction that gives a client something, so that a deletion misses nothing. */
export function clientExistsCheck(clientId: string): Write {
  return clients.toCheck({ clientId }, { condition: IS_IN_USE, orElse: notFound('Client') });
}
