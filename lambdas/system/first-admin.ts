import * as z from 'zod';
import { systemActor } from '../audit/audit-log';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';
import { invite } from '../users/invite';

const firstAdminMark = defineEntity({
  name: 'Mark that the first admin was invited',
  pk: 'SYSTEM',
  sk: 'FIRST_ADMIN',
  schema: z.object({}),
  bound: 'No fields',
});

/** Happens once. Later, neither the setting nor the address makes anyone an admin. */
export async function createFirstAdmin(email: string): Promise<void> {
  if (await firstAdminMark.get({})) return;
  await invite(
    { email, fullName: null, role: 'admin', viewOnly: false, clientIds: [] },
    systemActor('Deployment'),
    [firstAdminMark.toPut({}, { condition: IS_NEW })],
  );
}
