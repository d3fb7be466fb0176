import type { Principal } from '#shared/access/principal';
import * as contracts from '#shared/accounts/contracts';
import { ApiError, invalidField, notFound } from '#shared/api/errors';
import { actorOf, auditCommand } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { starlinkWith } from '../starlink/client';
import { readCredentials, saveCredentials, type Credentials } from '../starlink/credentials-store';
import { failedWith } from '../starlink/errors';
import { listAccounts, saveConnectedAccount } from './account-store';
import { describeAccount, findProductsProblem } from './describe-account';

async function checkCredentials(credentials: Credentials, caller: Principal) {
  try {
    const starlink = starlinkWith(credentials, caller);
    const account = await describeAccount(starlink);
    return { ...account, productsProblem: await findProductsProblem(starlink) };
  } catch (error) {
    if (!failedWith(error, 'credentials', 'refused')) throw error;
    const message = `These credentials are wrong or incomplete. ${error.message}.`;
    throw new ApiError(400, 'invalid_credentials', message);
  }
}

export const accountRoutes = [
  route(contracts.listAccounts, async () => ({ items: await listAccounts() })),

  route(contracts.testAccount, async ({ accountNumber }, caller) => {
    const accounts = await listAccounts();
    if (!accounts.some((each) => each.accountNumber === accountNumber)) throw notFound('Account');
    try {
      // Not the account's usual client: its cached token would outlive a revoked secret.
      const starlink = starlinkWith(await readCredentials(accountNumber), caller);
      await describeAccount(starlink);
      return { problem: null, productsProblem: await findProductsProblem(starlink) };
    } catch (error) {
      if (!failedWith(error, 'credentials', 'refused')) throw error;
      return { problem: error.message, productsProblem: null };
    }
  }),

  route(contracts.connectAccount, async ({ accountNumber: expected, ...credentials }, caller) => {
    const { accountNumber, productsProblem, ...description } = await checkCredentials(
      credentials,
      caller,
    );
    if (expected && expected !== accountNumber) {
      const message = `These credentials belong to account ${accountNumber}, not ${expected}`;
      throw invalidField('accountNumber', message);
    }
    const entry = {
      actor: actorOf(caller),
      action: 'account.credentials_saved' as const,
      subject: { type: 'account', id: accountNumber },
      accountNumber,
    };
    const account = await auditCommand(entry, async () => {
      await saveCredentials(accountNumber, credentials);
      return saveConnectedAccount(accountNumber, description);
    });
    await requestJob({ kind: 'fleet-sync', accountNumber });
    await announce(['accounts']);
    return { ...account, productsProblem };
  }),
];
