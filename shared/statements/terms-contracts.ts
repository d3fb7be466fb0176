import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { currencySchema } from '#shared/money/money';
import { dateSchema, monthSchema } from './calendar';
import { correctionSchema, earlyEndSchema } from './statement';

const topics = ['statements'] as const;
const nothing = z.object({});
const clientName = z.string();

/** As people type it: "20", "12.5" or "20 %". */
const percentSchema = z
  .string('Give a percentage as text, such as "20"')
  .overwrite((text) => text.trim().replace(/\s*%$/, ''))
  .regex(/^\d{1,4}(\.\d{1,2})?$/, 'Enter a percentage of 0 or more, such as 20 or 12.5');

export const markupSchema = z.object({
  clientId: z.string().nullable().describe('Null for every client'),
  productKey: z.string().nullable().describe('Null for every product'),
  percent: z.string(),
});
export type Markup = z.infer<typeof markupSchema>;

export const clientTermsSchema = z.object({
  clientId: z.string(),
  billsInAdvance: z.boolean(),
  discountPercent: z.string().nullable(),
});
export type ClientTerms = z.infer<typeof clientTermsSchema>;

export const creditSchema = z.object({
  creditId: z.string(),
  clientId: z.string(),
  date: z.string(),
  amount: z.string().describe('Above 0. Its row is negative'),
  currency: z.string(),
  reason: z.string(),
});
export type Credit = z.infer<typeof creditSchema>;

export const decisionSchema = z.enum(['accepted', 'dismissed']);

export const getBillingRules = defineOperation({
  id: 'getBillingRules',
  summary: 'The markup rules, and who pays after an early end',
  method: 'GET',
  path: '/statements/rules',
  permission: 'billing:read',
  input: nothing,
  output: z.object({
    markups: z.array(
      markupSchema.extend({
        clientName: clientName.nullable(),
        productName: z.string().nullable(),
      }),
    ),
    earlyEnd: earlyEndSchema,
  }),
  topics: ['statements', 'clients'],
});

export const setMarkup = defineOperation({
  id: 'setMarkup',
  summary: "Sell products that have no price-list item at Starlink's cost plus a percentage",
  method: 'PUT',
  path: '/statements/rules/markups',
  permission: 'billing:manage',
  input: z.object({
    clientId: clientIdSchema.nullable().default(null),
    productKey: z.string().min(1).max(250).nullable().default(null),
    percent: percentSchema.nullable().describe('Null removes the rule'),
  }),
  output: nothing,
  topics,
});

export const setEarlyEnd = defineOperation({
  id: 'setEarlyEnd',
  summary: 'Choose how long the last client pays for a line that ends before its cycle does',
  method: 'PUT',
  path: '/statements/rules/early-end',
  permission: 'billing:manage',
  input: z.object({ earlyEnd: earlyEndSchema }),
  output: nothing,
  topics,
});

export const listClientTerms = defineOperation({
  id: 'listClientTerms',
  summary: 'The clients that have a discount or are billed in advance',
  method: 'GET',
  path: '/statements/terms',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(clientTermsSchema.extend({ clientName })),
  topics: ['statements', 'clients'],
});

export const setClientTerms = defineOperation({
  id: 'setClientTerms',
  summary: "Set a client's discount, or whether it is billed in advance. What is left out stays",
  method: 'PATCH',
  path: '/statements/terms',
  permission: 'billing:manage',
  input: z.object({
    clientId: clientIdSchema,
    billsInAdvance: z.boolean().optional(),
    discountPercent: percentSchema
      .refine((percent) => !(Number(percent) > 100), 'A discount is at most 100%')
      .nullish(),
  }),
  output: nothing,
  topics,
});

export const listCredits = defineOperation({
  id: 'listCredits',
  summary: "Clients' credits, newest first",
  method: 'GET',
  path: '/statements/credits',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(creditSchema.extend({ clientName })),
  topics: ['statements', 'clients'],
});

const creditId = z.uuid();

export const addCredit = defineOperation({
  id: 'addCredit',
  summary: 'Credit a client on the statement that covers a date. A repeat adds nothing',
  method: 'POST',
  path: '/statements/credits',
  permission: 'billing:manage',
  input: z.object({
    creditId,
    clientId: clientIdSchema,
    date: dateSchema,
    amount: z
      .string('Give the amount as text, such as "12.50"')
      .trim()
      .regex(/^(?=.*[1-9])\d{1,12}(\.\d{1,8})?$/, 'Enter an amount above 0, such as 12.50'),
    currency: currencySchema,
    reason: z.string().trim().min(1, 'Give a reason').max(100).describe('The client sees it'),
  }),
  output: nothing,
  topics,
});

export const removeCredit = defineOperation({
  id: 'removeCredit',
  summary: 'Remove a credit. If it was given already, the next statement takes it back',
  method: 'DELETE',
  path: '/statements/credits/{creditId}',
  permission: 'billing:manage',
  input: z.object({ creditId }),
  output: nothing,
  topics,
});

export const listCorrections = defineOperation({
  id: 'listCorrections',
  summary: "What today's rules would change of cycles that were billed under earlier ones",
  method: 'GET',
  path: '/statements/months/{month}/corrections',
  permission: 'billing:read',
  input: z.object({ month: monthSchema, ...pageInput(25) }),
  output: pageOutput(
    correctionSchema.extend({
      changes: z.array(correctionSchema.shape.changes.element.extend({ clientName })),
      decision: decisionSchema.nullable(),
    }),
  ).extend({ undecidedCount: z.int() }),
  topics,
});

export const decideCorrections = defineOperation({
  id: 'decideCorrections',
  summary: 'Accept corrections, so that the next calculation bills them, or dismiss them',
  method: 'POST',
  path: '/statements/months/{month}/corrections',
  permission: 'billing:manage',
  input: z.object({
    month: monthSchema,
    correctionIds: z.array(z.string().max(64)).max(100),
    decision: decisionSchema,
  }),
  output: nothing,
  topics,
});

export const termsOperations = [
  getBillingRules,
  setMarkup,
  setEarlyEnd,
  listClientTerms,
  setClientTerms,
  listCredits,
  addCredit,
  removeCredit,
  listCorrections,
  decideCorrections,
];
