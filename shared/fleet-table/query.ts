import * as z from 'zod';
import { searchSchema } from '#shared/api/lists';
import { impairmentSchema, statusSchema } from '#shared/fleet/status';
import { moneySchema } from '#shared/money/money';

const text = z.string().nullable();
const figure = z.number().nullable();
const serviceSchema = z.enum(['active', 'ending', 'ended']);
const overageSchema = z.enum(['on', 'off']);
const money = (what: string) => moneySchema.nullish().describe(`${what}. Needs billing:read`);

export const fleetRowSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: text,
  status: statusSchema,
  impairment: impairmentSchema,
  service: serviceSchema,
  clientId: text,
  clientName: text,
  planName: text,
  usedGb: figure.describe('Priority data in the current cycle'),
  allowanceGb: figure,
  usedPercent: figure,
  isOut: z.boolean().describe('The allowance is gone'),
  runsOutAt: text.describe("At the cycle's rate so far. Null if the allowance lasts, or is gone"),
  overage: overageSchema,
  overageGb: figure,
  uptimePercent: figure.describe('Over the last 30 days'),
  tags: z.array(z.string()),
  costCentre: text,
  siteContact: text,
  externalId: text,
  address: text,
  price: money('What the client pays a month for the package and recurring data'),
  cost: money("Starlink's list price of the same"),
  margin: money('Price less cost'),
});
export type FleetRow = z.infer<typeof fleetRowSchema>;

export const TEXT_COLUMNS = [
  'nickname',
  'clientName',
  'planName',
  'costCentre',
  'siteContact',
  'externalId',
  'address',
] as const;
export const MONEY_COLUMNS = ['price', 'cost', 'margin'] as const;
export const RANGE_COLUMNS = [
  'usedGb',
  'usedPercent',
  'overageGb',
  'uptimePercent',
  ...MONEY_COLUMNS,
] as const;

export const columnSchema = z.enum([
  ...TEXT_COLUMNS,
  ...RANGE_COLUMNS,
  'status',
  'service',
  'runsOutAt',
  'overage',
  'tags',
]);
export type ColumnName = z.infer<typeof columnSchema>;

const contains = z.string().trim().max(200).optional().describe('Contains this');
const bound = z.number().optional();

/** A line must pass every filter that is given. One without a figure passes no bound on it. */
export const fleetFilterSchema = z.object({
  search: searchSchema,
  clientId: z.string().max(64).optional().describe('`none` for lines without a client'),
  status: statusSchema.optional(),
  service: serviceSchema.optional(),
  overage: overageSchema.optional(),
  tags: z.string().max(500).optional().describe('Has all of these, between commas'),
  runsOutInDays: z.number().min(0).optional().describe('Within so many days, or already has'),
  nickname: contains,
  clientName: contains,
  planName: contains,
  costCentre: contains,
  siteContact: contains,
  externalId: contains,
  address: contains,
  usedGbMin: bound,
  usedGbMax: bound,
  usedPercentMin: bound,
  usedPercentMax: bound,
  overageGbMin: bound,
  overageGbMax: bound,
  uptimePercentMin: bound,
  uptimePercentMax: bound,
  priceMin: bound,
  priceMax: bound,
  costMin: bound,
  costMax: bound,
  marginMin: bound,
  marginMax: bound,
});
export type FleetFilter = z.infer<typeof fleetFilterSchema>;

export const fleetQuerySchema = fleetFilterSchema.extend({
  sort: columnSchema.default('nickname'),
  order: z.enum(['asc', 'desc']).default('asc'),
});
export type FleetQuery = z.infer<typeof fleetQuerySchema>;

/** Sorting or filtering by an amount would give it away as surely as showing it. */
export function asksAboutMoney(query: FleetQuery): boolean {
  return MONEY_COLUMNS.some(
    (column) =>
      query.sort === column ||
      query[`${column}Min`] !== undefined ||
      query[`${column}Max`] !== undefined,
  );
}
