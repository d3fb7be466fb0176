import type { StarlinkClient } from '../starlink/client';
import { fetchAccount } from '../starlink/fleet-resources';

/** The account that a client's credentials belong to, in the portal's terms. */
export async function describeAccount(starlink: StarlinkClient) {
  const account = await fetchAccount(starlink);
  return {
    accountNumber: account.accountNumber,
    name: account.accountName,
    regionCode: account.regionCode,
    suspensions: account.activeSuspensions,
  };
}
