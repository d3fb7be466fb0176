import * as z from 'zod';
import { systemActor } from '../audit/audit-log';
import { IS_NEW, mainTable } from '../platform/tables';
import { invite } from '../users/invite';

const KEY = { pk: 'SYSTEM', sk: 'FIRST_ADMIN' };

/** Happens once. Later, neither the setting nor the address makes anyone an admin. */
export async function createFirstAdmin(email: string): Promise<void> {
  if (await mainTable.get(KEY, z.object({}))) return;
  await invite(
    { email, fullName: null, role: 'admin', viewOnly: false, clientIds: [] },
    systemActor('Deployment'),
    [mainTable.toPut(KEY, { condition: IS_NEW })],
  );
}
