import type { StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import { fetchAccount } from '../starlink/fleet-resources';
import { fetchProducts } from '../starlink/product-resources';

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

/** Starlink has to load products onto an account, and refuses the list until it has. */
export async function findProductsProblem(starlink: StarlinkClient): Promise<string | null> {
  try {
    await fetchProducts(starlink);
    return null;
  } catch (error) {
    if (!(error instanceof StarlinkError)) throw error;
    if (error.failure !== 'refused') return null;
    return `${error.message.replace(/\.$/, '')}. Ask Starlink to load this account's products. Until then no prices are known, and an activation needs its product id typed.`;
  }
}
