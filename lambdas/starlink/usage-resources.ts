import * as z from 'zod';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { SECOND } from '#shared/time/durations';
import { log, recordMetric } from '../platform/log';
import type { StarlinkClient } from './client';
import { linePath, optionalText } from './fleet-resources';

const MAX_PAGE_SIZE = 250;

/** A missing figure is normal. One that is there and is no number makes the line unreadable. */
const figure = z.number().nullish();

export function listOf<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

/** Epoch milliseconds. Starlink's times are UTC, also where they name no offset. */
export const time = z
  .string()
  .transform((text) => Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text))
  .pipe(z.number());

export const optionalTime = time.nullable().catch(null);

const daySchema = z.object({
  date: time,
  priorityGB: figure,
  optInPriorityGB: figure,
  standardGB: figure,
  nonBillableGB: figure,
});

const overageLineSchema = z.object({
  productId: optionalText,
  activeFrom: optionalTime,
  pricePerGB: figure,
  usageLimitGB: figure,
  consumedAmountGB: figure,
  overageAmountGB: figure,
  overagePrice: figure,
});

const blockSchema = z.object({
  dataBlockId: optionalText,
  dataBlockType: optionalText,
  productId: optionalText,
  startDateUtc: optionalTime,
  expirationDateUtc: optionalTime,
  blocksCount: figure,
  perBlockAmountGB: figure,
  totalAmountGB: figure,
  consumedAmountGB: figure,
  perBlockPrice: figure,
  totalPrice: figure,
  isoCurrencyCode: optionalText,
  serviceLineUsage: listOf(z.object({ serviceLineNumber: optionalText })).catch([]),
});

const poolSchema = z.object({ dataPoolId: optionalText, dataBlocks: listOf(blockSchema) });
export type StarlinkPool = z.infer<typeof poolSchema>;

const cycleSchema = z.object({
  startDate: time,
  endDate: time,
  dailyDataUsage: listOf(daySchema),
  overageLines: listOf(overageLineSchema),
  dataPoolUsage: listOf(poolSchema),
  totalPriorityGB: figure,
  totalOptInPriorityGB: figure,
  totalStandardGB: figure,
  totalNonBillableGB: figure,
});
export type StarlinkCycle = z.infer<typeof cycleSchema>;

const planSchema = z.object({
  productId: optionalText,
  isoCurrencyCode: optionalText,
  overageName: optionalText,
  activeFrom: optionalTime,
  subscriptionActiveFrom: optionalTime,
  isMobilePlan: z.boolean().nullable().catch(null),
  isOptedIntoOverage: z.boolean().catch(false),
  usageLimitGB: figure.catch(null),
  overageLine: overageLineSchema.nullable().catch(null),
  dataPoolUsage: poolSchema.nullable().catch(null),
});

const identitySchema = z.object({ serviceLineNumber: z.string().overwrite(normaliseLineNumber) });

export const usageSchema = identitySchema.extend({
  billingCycles: listOf(cycleSchema),
  servicePlan: planSchema.nullable().catch(null),
});
export type StarlinkUsage = z.infer<typeof usageSchema>;

const QUERY = { method: 'POST', path: '/data-usage/query', repeatable: true } as const;

export interface UsageReply {
  readable: Map<string, StarlinkUsage>;
  /** The reason, by line number. */
  unreadable: Map<string, string>;
}

/** The usage of up to 250 lines, cancelled ones included, in one call. */
export async function fetchUsage(
  starlink: StarlinkClient,
  serviceLineNumbers: string[],
  previousBillingCycles: number,
): Promise<UsageReply> {
  const call = {
    ...QUERY,
    query: { limit: MAX_PAGE_SIZE },
    body: { serviceLineNumbers, previousBillingCycles, activeServiceLinesOnly: false },
    // A year of 250 lines is some 10 MB.
    timeoutMs:
      serviceLineNumbers.length * previousBillingCycles > MAX_PAGE_SIZE ? 25 * SECOND : undefined,
  };
  const reply: UsageReply = { readable: new Map(), unreadable: new Map() };
  for (const record of await starlink.all(call, identitySchema.loose())) {
    const parsed = usageSchema.safeParse(record);
    if (parsed.success) {
      reply.readable.set(record.serviceLineNumber, parsed.data);
      continue;
    }
    const field = parsed.error.issues[0]?.path.join('.');
    log.warn('Skipped unreadable usage', { serviceLineNumber: record.serviceLineNumber, field });
    recordMetric('UnreadableRecords');
    reply.unreadable.set(
      record.serviceLineNumber,
      `Starlink's usage could not be read at ${field}`,
    );
  }
  return reply;
}

/** The smallest query that names no line. It throws if the account's usage cannot be read at all. */
export async function checkUsageAccess(starlink: StarlinkClient): Promise<void> {
  await starlink.send({ ...QUERY, query: { limit: 1 }, body: { previousBillingCycles: 0 } });
}

const partialPeriodSchema = z.object({ productReferenceId: z.string(), periodEnd: time });

/** The parts of cycles that a line spent on earlier products. */
export async function fetchPartialPeriods(starlink: StarlinkClient, serviceLineNumber: string) {
  const path = `${linePath(serviceLineNumber)}/billing-cycles/partial-periods`;
  const schema = listOf(partialPeriodSchema.nullable().catch(null));
  const periods = await starlink.content({ method: 'GET', path }, schema);
  return periods.filter((period) => period !== null);
}
