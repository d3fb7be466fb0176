import pMap from 'p-map';
import * as z from 'zod';
import { DAY, toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { mainTable, ttlAt } from '../platform/tables';
import { findIntent } from '../starlink/spend-once';
import { intentKey } from './line-command';

/** Longer than a billing cycle, which is as far back as Starlink's count of top-ups goes. */
const RETENTION = 35 * DAY;
const WARNING_TIME = 7 * DAY;

const topUpSchema = z.object({ purchaseId: z.string(), count: z.int() });

function partitionOf(line: Line): string {
  return `TOP_UPS#${line.serviceLineNumber}`;
}

export function noteTopUp(line: Line, purchaseId: string, count: number): Promise<void> {
  const ttl = ttlAt(Date.now() + RETENTION);
  return mainTable.put({ pk: partitionOf(line), sk: purchaseId, purchaseId, count, ttl });
}

/** The top-ups that were or may have been bought, oldest first. A refused one has no intent. */
async function sentTopUps(line: Line) {
  const noted = await mainTable.query({ pk: partitionOf(line) }, topUpSchema);
  const withIntent = async (topUp: z.infer<typeof topUpSchema>) => {
    const intent = await findIntent(intentKey(line, topUp.purchaseId));
    return intent ? [{ ...topUp, ...intent }] : [];
  };
  const sent = await pMap(noted, withIntent, { concurrency: 8 });
  return sent.flat().sort((a, b) => a.startedAt - b.startedAt);
}

/**
 * The blocks of this top-up and of every later one. Starlink shows only a total, so a smaller rise
 * may be someone else's purchase.
 */
export async function blocksOrderedSince(line: Line, purchaseId: string): Promise<number> {
  const sent = await sentTopUps(line);
  const position = sent.findIndex((topUp) => topUp.purchaseId === purchaseId);
  if (position < 0) return Infinity;
  return sent.slice(position).reduce((sum, topUp) => sum + topUp.count, 0);
}

/** A new dialog has a new purchase id, so it must warn of a top-up that may still go through. */
export async function unconfirmedTopUpAt(line: Line): Promise<string | null> {
  const open = (await sentTopUps(line)).findLast((topUp) => topUp.outcome === undefined);
  return open && Date.now() - open.startedAt < WARNING_TIME ? toIso(open.startedAt) : null;
}
