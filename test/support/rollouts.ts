import { checkRollout, startRollout } from '#shared/rollouts/contracts';
import { activation } from './requests';

/** A valid site, with a new kit and an address of its own. */
export function site(portal, rowNumber, changes = {}) {
  const { serviceLineName, address, latitude, longitude, kitId, productId } = activation(portal);
  const place = { address, latitude, longitude };
  return { rowNumber, name: serviceLineName, kitId, product: productId, ...place, ...changes };
}

export async function rolloutInput(portal, sites, changes = {}) {
  const { accountNumber } = portal;
  const { monthlyCost } = await portal.admin(checkRollout, { sites, accountNumber });
  const requestId = crypto.randomUUID();
  return { requestId, name: 'Example', sites, accountNumber, monthlyCost, ...changes };
}

export async function rollOut(portal, input) {
  const { batchId } = await portal.admin(startRollout, input);
  await portal.settle();
  return { rolloutId: batchId };
}
