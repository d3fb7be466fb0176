import type { LinePlan } from '#shared/line-actions/contracts';
import { toIso } from '#shared/time/durations';
import { findProduct } from '../catalog/product-store';
import { unconfirmedTopUpAt } from '../line-commands/top-ups';
import type { Line } from '../lines/line';
import type { StarlinkClient } from '../starlink/client';
import { fetchLineData } from '../starlink/line-data';
import { readLineUsage } from '../usage/usage-store';

export async function describePlan(starlink: StarlinkClient, line: Line): Promise<LinePlan> {
  const [data, usage] = await Promise.all([
    fetchLineData(starlink, line.serviceLineNumber),
    readLineUsage(line),
  ]);
  const cycle = usage?.cycles.at(-1);
  return {
    ...data,
    product: data.productReferenceId
      ? await findProduct(line.accountNumber, data.productReferenceId)
      : null,
    nextBillDate: cycle && cycle.end > Date.now() ? toIso(cycle.end) : null,
    isOptedIn: data.optInProductId !== null,
    overagePricePerGb: cycle?.overageLines.at(-1)?.pricePerGb ?? null,
    unconfirmedTopUpAt: await unconfirmedTopUpAt(line.serviceLineNumber),
  };
}
