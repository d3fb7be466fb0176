import pMap from 'p-map';
import { listAccounts } from '../accounts/account-store';
import { lambdaHandler } from '../platform/handler';
import { collect } from '../collector/collector';

export const handler = lambdaHandler(async (_event: unknown, context) => {
  const deadline = Date.now() + context.getRemainingTimeInMillis();
  // Before its first sync, none of an account's rows could be placed on a line.
  const accounts = (await listAccounts()).filter((account) => account.syncedAt);
  await pMap(accounts, (account) => collect(account.accountNumber, deadline), {
    stopOnError: false,
  });
});
