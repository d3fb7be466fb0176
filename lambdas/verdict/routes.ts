import { may, type Principal } from '#shared/access/principal';
import { getLineVerdict, type LineContact } from '#shared/verdict/contracts';
import { findProduct } from '../catalog/product-store';
import { findClient } from '../clients/client-store';
import type { Line } from '../lines/line';
import { detailsOf } from '../lines/line-details';
import { lineRoute } from '../lines/line-route';
import { readVerdict } from './read-verdict';

async function planNameOf({ accountNumber }: Line, productId: string | null) {
  return productId && ((await findProduct(accountNumber, productId))?.name ?? null);
}

async function contactOf(line: Line, caller: Principal): Promise<LineContact> {
  const { clientId } = line;
  const client = clientId && may(caller, 'clients:read') ? await findClient(clientId) : null;
  return {
    site: detailsOf(line).siteContact,
    phone: client?.contactPhone || null,
    email: client?.contactEmail || null,
  };
}

export const verdictRoutes = [
  lineRoute(getLineVerdict, async (line, _, caller) => {
    const [verdict, planName, pendingPlanName, contact] = await Promise.all([
      readVerdict(line, caller),
      planNameOf(line, line.productId),
      planNameOf(line, line.delayedProductId),
      contactOf(line, caller),
    ]);
    return { ...verdict, planName, pendingPlanName, contact };
  }),
];
