import { messageOf } from '#shared/api/errors';
import type { RowResult } from '#shared/imports/contracts';
import type { FileRow } from '#shared/imports/read-clients';
import { saveBillingProfile } from '#shared/organisation/contracts';
import { inviteUser } from '#shared/users/contracts';
import { callApi } from '../../lib/api';

/**
 * Runs from the page, as the batch's function may not create Cognito users. What is refused becomes
 * a warning on its row. A profile or user that exists is refused, so a repeat changes nothing.
 */
export async function setUpClients(rows: (FileRow & RowResult)[]): Promise<void> {
  const tried = new Set<string>();
  for (const { clientId, setup, error, warnings } of rows) {
    if (error || !clientId || !setup) continue;
    const once = async (failure: string, send: () => Promise<unknown>) => {
      const key = `${clientId} ${failure}`;
      if (tried.has(key)) return;
      tried.add(key);
      await send().catch((cause: unknown) => warnings.push(`${failure}: ${messageOf(cause)}`));
    };
    const { profile, users } = setup;
    if (profile) {
      await once('The billing profile was not saved, or the client has one', () =>
        callApi(saveBillingProfile, { ...profile, clientId, version: 0 }),
      );
    }
    for (const email of users) {
      await once(`${email} was not invited`, () =>
        callApi(inviteUser, { email, role: 'client', clientIds: [clientId] }),
      );
    }
  }
}
