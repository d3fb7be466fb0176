import * as z from 'zod';
import type { Profile } from '#shared/users/contracts';
import { defineEntity } from '../platform/entity';
import { listProfiles } from './profile-store';

/** Says whose profiles to read for a client. Only the profile gives access. */
export const clientUsers = defineEntity({
  name: "Pointer to a client's user",
  pk: 'CLIENT_USERS',
  sk: '{clientId}#{userId}',
  schema: z.object({ clientId: z.string(), userId: z.string() }),
  onlyInKey: ['clientId', 'userId'],
  bound: 'Only its key',
});

export function pointersTo({ userId, clientIds }: Pick<Profile, 'userId' | 'clientIds'>) {
  return clientIds.map((clientId) => ({ clientId, userId }));
}

/** Release 0.1.0 writes no pointers, also after a rollback, so each deployment adds what is missing. */
export async function addMissingPointers(): Promise<void> {
  const keyOf = ({ clientId, userId }: { clientId: string; userId: string }) => clientId + userId;
  const stored = new Set((await clientUsers.query({})).map(keyOf));
  const wanted = (await listProfiles()).flatMap(pointersTo);
  await clientUsers.putAll(wanted.filter((pointer) => !stored.has(keyOf(pointer))));
}
