import * as contracts from '#shared/accounts/contracts';
import { ApiError, invalidField } from '#shared/api/errors';
import type { Profile } from '#shared/users/contracts';
import { actorOf, auditCommand } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { starlinkWith } from '../starlink/client';
import { saveCredentials, type Credentials } from '../starlink/credentials-store';
import { failedWith } from '../starlink/errors';
import { listAccounts, saveConnectedAccount } from './account-store';
import { describeAccount } from './describe-account';

async function checkCredentials(credentials: Credentials, caller: Profile) {
  try {
    return await describeAccount(starlinkWith(credentials, caller));
  } catch (error) {
    if (!failedWith(error, 'credentials', 'refused')) throw error;
    const message = `These credentials are wrong or incomplete. ${error.message}.`;
    throw new ApiError(400, 'invalid_credentials', message);
  }
}

export const accountRoutes = [
  route(contracts.listAccounts, async () => ({ items: await listAccounts() })),

  route(contracts.connectAccount, async ({ accountNumber: expected, ...credentials }, caller) => {
    const { accountNumber, ...description } = await checkCredentials(credentials, caller);
    if (expected && expected !== accountNumber) {
      const message = `These credentials belong to account ${accountNumber}, not ${expected}`;
      throw invalidField('accountNumber', message);
    }
    const entry = {
      actor: actorOf(caller),
      action: 'account.credentials_saved',
      subject: { type: 'account', id: accountNumber },
      accountNumber,
    };
    const account = await auditCommand(entry, async () => {
      await saveCredentials(accountNumber, credentials);
      return saveConnectedAccount(accountNumber, description);
    });
    await requestJob({ kind: 'fleet-sync', accountNumber });
    await announce(['accounts']);
    return account;
  }),
];
