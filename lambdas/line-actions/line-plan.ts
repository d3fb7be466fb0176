import Big from 'big.js';
import type { LinePlan } from '#shared/line-actions/contracts';
import { findProduct } from '../catalog/product-store';
import { nextBillDateOf } from '../line-commands/stored-facts';
import { unconfirmedTopUpAt } from '../line-commands/top-ups';
import type { Line } from '../lines/line';
import type { StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import { fetchLineData, type LineData } from '../starlink/line-data';
import { fetchUsage } from '../starlink/usage-resources';

/** A cycle's overage lines may be an earlier package's, so only the current plan's rate is quoted. */
async function fetchOverageRate(starlink: StarlinkClient, line: LineData): Promise<string | null> {
  try {
    const { readable } = await fetchUsage(starlink, [line.serviceLineNumber], 0);
    const plan = readable.get(line.serviceLineNumber)?.servicePlan;
    const rate = plan?.productId === line.productReferenceId ? plan?.overageLine?.pricePerGB : null;
    return rate ? new Big(rate).toFixed() : null;
  } catch (error) {
    if (error instanceof StarlinkError) return null;
    throw error;
  }
}

export async function describePlan(starlink: StarlinkClient, line: Line): Promise<LinePlan> {
  const data = await fetchLineData(starlink, line.serviceLineNumber);
  const productOf = (id: string | null) => (id ? findProduct(line.accountNumber, id) : null);
  const product = await productOf(data.productReferenceId);
  return {
    ...data,
    product,
    pendingProductId: data.delayedProductId,
    pendingProduct: await productOf(data.delayedProductId),
    nextBillDate: await nextBillDateOf(line),
    isOptedIn: data.optInProductId !== null,
    overagePricePerGb: product?.topUp ? null : await fetchOverageRate(starlink, data),
    unconfirmedTopUpAt: await unconfirmedTopUpAt(line.serviceLineNumber),
  };
}
