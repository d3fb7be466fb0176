import * as z from 'zod';

export const findingKindSchema = z.enum([
  'no_client',
  'after_end',
  'price',
  'quantity',
  'unknown_line',
  'unexplained',
  'below_cost',
  'hardware',
  'not_invoiced',
  'cancelled',
]);
export type FindingKind = z.infer<typeof findingKindSchema>;

interface KindDescription {
  label: string;
  /** Whether its amount counts as lost. */
  isLoss: boolean;
  action: string;
}

export const FINDING_KINDS: Record<FindingKind, KindDescription> = {
  no_client: {
    label: 'Lines with no client',
    isLoss: true,
    action: 'Assign the line from the day its client had it, or cancel it.',
  },
  after_end: {
    label: 'Charged after the end',
    isLoss: true,
    action: 'Ask Starlink for a credit, quoting the end date.',
  },
  price: {
    label: 'Unexpected price',
    isLoss: true,
    action: 'Check the price with Starlink. If it stands, review your selling price.',
  },
  quantity: {
    label: 'Unexpected quantity',
    isLoss: true,
    action: "Compare it with the line's usage, then ask Starlink for a credit.",
  },
  unknown_line: {
    label: 'Unknown lines',
    isLoss: true,
    action: 'Refresh the fleet. If the line does not appear, ask Starlink whose it is.',
  },
  unexplained: { label: 'Unexplained', isLoss: true, action: 'Ask Starlink what this is for.' },
  below_cost: {
    label: 'Sold below cost',
    isLoss: true,
    action: "Raise the client's price, or move the line to a cheaper package.",
  },
  hardware: {
    label: 'Hardware',
    isLoss: false,
    action: 'Bill it to a client as a one-off item, or accept it as stock.',
  },
  not_invoiced: {
    label: 'Not invoiced',
    isLoss: false,
    action: 'Keep the money aside: Starlink may invoice it later.',
  },
  cancelled: {
    label: 'Cancelled invoices',
    isLoss: false,
    action: 'Check that it was not paid.',
  },
};

export const findingSchema = z.object({
  findingId: z.string(),
  kind: findingKindSchema,
  month: z.string(),
  invoiceId: z.string().nullable().describe('Null for `not_invoiced` and `below_cost`'),
  serviceLineNumber: z.string().nullable(),
  clientId: z.string().nullable(),
  product: z.string(),
  firstDay: z.string().nullable(),
  lastDay: z.string().nullable().describe('Included'),
  amount: z.string().describe('Before tax. Negative where Starlink charged less, or credited'),
  currency: z.string(),
  evidence: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

export const acceptanceSchema = z.object({ note: z.string(), by: z.string(), at: z.string() });
