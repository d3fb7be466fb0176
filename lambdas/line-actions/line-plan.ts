import * as z from 'zod';
import type { LinePlan } from '#shared/line-actions/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { findProduct } from '../catalog/product-store';
import type { Line } from '../fleet/line';
import { mainTable } from '../platform/tables';
import type { StarlinkClient } from '../starlink/client';
import { fetchLineData } from '../starlink/line-data';
import { findIntent } from '../starlink/spend-once';
import { readLineUsage } from '../usage/usage-store';
import { intentKey } from './line-command';

function lastTopUpKey(line: Line) {
  return { pk: `LINE#${line.serviceLineNumber}`, sk: 'LAST_TOP_UP' };
}

export function noteTopUp(line: Line, purchaseId: string): Promise<void> {
  return mainTable.put({ ...lastTopUpKey(line), purchaseId });
}

/** A new dialog has a new purchase id, so it must warn of a top-up that may still go through. */
async function unconfirmedTopUpAt(line: Line): Promise<string | null> {
  const last = await mainTable.get(lastTopUpKey(line), z.object({ purchaseId: z.string() }));
  const intent = last && (await findIntent(intentKey(line, last.purchaseId)));
  const isOpen = intent && intent.outcome === undefined && Date.now() - intent.startedAt < 7 * DAY;
  return isOpen ? toIso(intent.startedAt) : null;
}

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
    unconfirmedTopUpAt: await unconfirmedTopUpAt(line),
  };
}
