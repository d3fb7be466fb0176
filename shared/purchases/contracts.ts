import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { callerIdSchema } from '#shared/asks/ask';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { amountSchema, currencySchema, moneySchema } from '#shared/money/money';
import { ruleFields } from '#shared/rules/rule';
import { monthSchema } from '#shared/statements/calendar';
import { blockCountSchema, limitsSchema, obstacleSchema } from './limits';

const ofLine = z.object({ serviceLineNumber: lineNumberSchema });
const shownPrice = z.object({ amount: amountSchema, currency: currencySchema });
const shown = shownPrice
  .nullable()
  .describe('The price that the buyer saw, or null if there was none. Refused if it has changed');

const adviceOfferSchema = z.object({
  adviceId: z.string(),
  currentLabel: z.string(),
  advisedLabel: z.string(),
  monthlyPrice: moneySchema.nullable(),
  saving: moneySchema.nullable().describe('In an average month, extra data included'),
  reliesOnExtras: z.boolean(),
  effectiveAt: z.string().nullable(),
  obstacle: obstacleSchema.nullable(),
});
export type AdviceOffer = z.infer<typeof adviceOfferSchema>;

const offerSchema = z.object({
  isOn: z.boolean(),
  left: moneySchema.nullable().describe("Of this month's limit"),
  blocksPerLine: z.int().nullable(),
  topUps: z.array(
    z.object({
      count: z.int(),
      gb: z.number(),
      total: moneySchema.nullable(),
      obstacle: obstacleSchema.nullable(),
    }),
  ),
  noTopUps: z.string().nullable().describe('Why the line takes none'),
  rule: z
    .object({ atPercent: z.int(), maxBlocksPerCycle: z.int(), blockPrice: moneySchema })
    .nullable()
    .describe("The client's own"),
  isRuleManaged: z.boolean().describe("Staff's rule decides, so the client cannot set one"),
  areRulesPaused: z.boolean(),
  advice: adviceOfferSchema.nullable(),
});
export type Offer = z.infer<typeof offerSchema>;

export const getOffer = defineOperation({
  id: 'getOffer',
  summary: "What a line's client can buy for it, at the client's own prices before tax",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/offer',
  permission: 'invoices:read',
  input: ofLine,
  output: offerSchema,
  topics: ['purchases', 'lines', 'rules', 'adviser'],
});

const outcomeSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('bought'), total: moneySchema }),
  z.object({ outcome: z.literal('requested'), askId: z.string(), obstacle: obstacleSchema }),
]);
export type PurchaseOutcome = z.infer<typeof outcomeSchema>;

export const buyTopUp = defineOperation({
  id: 'buyTopUp',
  summary: "Buy a top-up at the client's price, or ask for it if it needs approval",
  method: 'POST',
  path: '/lines/{serviceLineNumber}/purchases',
  permission: 'data:buy',
  input: ofLine.extend({ requestId: callerIdSchema, count: blockCountSchema, shown }),
  output: outcomeSchema,
  topics: ['purchases', 'asks', 'lines', 'usage', 'history'],
});

export const acceptAdvice = defineOperation({
  id: 'acceptAdvice',
  summary: 'Take the recommended plan from the next bill date, or ask for it if it needs approval',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/advice-acceptance',
  permission: 'data:buy',
  input: ofLine.extend({ requestId: callerIdSchema, adviceId: z.string().max(64), shown }),
  output: outcomeSchema,
  topics: ['purchases', 'asks', 'lines', 'adviser', 'history'],
});

export const setOwnRule = defineOperation({
  id: 'setOwnRule',
  summary: "Top a line up automatically, at the client's price and within its limits",
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/own-rule',
  permission: 'data:buy',
  input: ofLine.extend({
    atPercent: ruleFields.atPercent,
    maxBlocksPerCycle: blockCountSchema,
    shown: shownPrice.describe('Of one block. The rule never pays more without asking'),
  }),
  output: z.object({}),
  topics: ['rules', 'purchases'],
});

export const removeOwnRule = defineOperation({
  id: 'removeOwnRule',
  summary: "Stop the client's own automatic top-ups of a line",
  method: 'DELETE',
  path: '/lines/{serviceLineNumber}/own-rule',
  permission: 'data:buy',
  input: ofLine,
  output: z.object({}),
  topics: ['rules', 'purchases'],
});

const listedPurchaseSchema = z.object({
  purchaseId: z.string(),
  at: z.string(),
  serviceLineNumber: z.string(),
  siteName: z.string(),
  description: z.string(),
  total: moneySchema,
  per: z.enum(['once', 'month']),
  boughtBy: z.string(),
  status: z.enum(['pending', 'unconfirmed', 'done']),
});
export type ListedPurchase = z.infer<typeof listedPurchaseSchema>;

const { page, limit } = pageInput(10);

export const listPurchases = defineOperation({
  id: 'listPurchases',
  summary: "A client's buying limits, and its purchases of one month, newest first",
  method: 'GET',
  path: '/clients/{clientId}/purchases',
  permission: 'invoices:read',
  input: z.object({
    clientId: clientIdSchema,
    month: monthSchema.optional().describe('By default, this one'),
    page,
    limit,
  }),
  output: pageOutput(listedPurchaseSchema).extend({
    month: z.string(),
    isThisMonth: z.boolean(),
    billingCurrency: z.string().nullable().describe("That of the client's invoices"),
    limits: limitsSchema.nullable(),
    spent: moneySchema.nullable().describe("What counts against that month's limit"),
  }),
  topics: ['purchases'],
});

export const setBuyingLimits = defineOperation({
  id: 'setBuyingLimits',
  summary: "Turn a client's own buying on or off, and set its limits",
  method: 'PUT',
  path: '/clients/{clientId}/buying-limits',
  permission: 'service:buy',
  input: limitsSchema.extend({ clientId: clientIdSchema }),
  output: limitsSchema,
  topics: ['purchases'],
});

export const purchaseOperations = [
  getOffer,
  buyTopUp,
  acceptAdvice,
  setOwnRule,
  removeOwnRule,
  listPurchases,
  setBuyingLimits,
];
