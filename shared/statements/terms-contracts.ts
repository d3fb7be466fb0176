import * as z from 'zod';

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
