import * as z from 'zod';
import { searchSchema } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineSummarySchema } from '#shared/fleet/contracts';
import { invoiceStatusSchema } from '#shared/ledger/standing';
import { requestStatusSchema } from '#shared/requests/contracts';
import { requestTypeSchema } from '#shared/requests/messages';
import { kitStateSchema } from '#shared/stock/kit-state';

const text = z.string().nullable();
const input = z.object({ search: searchSchema });

function group<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item).describe('The best few'),
    total: z.int(),
    fit: z.int().describe('Of the first: 0 is a whole id or name, 1 the phrase, 2 each word'),
  });
}

export const findAnything = defineOperation({
  id: 'findAnything',
  summary:
    'Lines, clients, requests, invoices and users by any words, as far as the caller may see',
  method: 'GET',
  path: '/search',
  permission: 'lines:read',
  input,
  output: z.object({
    lines: group(
      lineSummarySchema.pick({
        serviceLineNumber: true,
        nickname: true,
        clientName: true,
        status: true,
        impairment: true,
      }),
    ),
    clients: group(z.object({ clientId: z.string(), name: z.string() })),
    requests: group(
      z.object({
        requestId: z.string(),
        type: requestTypeSchema,
        status: requestStatusSchema,
        lineName: text,
      }),
    ),
    invoices: group(
      z.object({
        invoiceId: z.string(),
        number: z.string(),
        clientName: z.string(),
        status: invoiceStatusSchema.nullable().describe('Null for a credit note'),
      }),
    ),
    users: group(z.object({ email: z.string(), fullName: text })),
  }),
  topics: [],
});
export type Findings = z.infer<typeof findAnything.output>;

export const findSpareKits = defineOperation({
  id: 'findSpareKits',
  summary: 'Kits on no line, by any words. They come from Starlink, and may be a minute old',
  method: 'GET',
  path: '/search/kits',
  permission: 'service:read',
  input,
  output: group(
    z.object({ terminalId: z.string(), kitSerial: text, place: z.string(), state: kitStateSchema }),
  ).extend({ isComplete: z.boolean().describe('False if an account could not be read') }),
  topics: [],
});
export type FoundKits = z.infer<typeof findSpareKits.output>;

export const searchOperations = [findAnything, findSpareKits];
