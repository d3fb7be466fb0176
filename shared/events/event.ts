import * as z from 'zod';
import { outcomeSchema } from '#shared/requests/messages';

export const envelopeSchema = z.object({
  eventId: z.string().describe('The same if this event is delivered again'),
  at: z.iso.datetime(),
  subject: z.object({
    type: z.enum(['line', 'client', 'account', 'invoice', 'request', 'message']),
    id: z.string(),
  }),
  clientId: z.string().nullable().describe('The client that it concerned when it happened'),
});

function eventOf<const Type extends string, Data extends z.ZodType>(type: Type, data: Data) {
  return envelopeSchema.extend({ type: z.literal(type), data });
}

const bookedSchema = z.object({
  entryId: z.string(),
  amount: z.string(),
  currency: z.string(),
  date: z.string(),
});
const issuedSchema = z.object({
  number: z.string(),
  date: z.string(),
  dueDate: z.string(),
  currency: z.string(),
  total: z.string(),
});
const paymentSchema = bookedSchema.extend({ paymentId: z.string() });
const lineSchema = z.object({ serviceLineNumber: z.string(), nickname: z.string().nullable() });
const outageSchema = lineSchema.extend({
  outageId: z.string().describe('The same at its start and its end'),
  kind: z.enum(['offline', 'no_service']),
  cause: z.string().nullable().describe("The name of Starlink's last alert"),
  startedAt: z.iso.datetime(),
  isExpected: z
    .boolean()
    .optional()
    .describe('So far it lies within the expected downtime of its line'),
});
const endedOutageSchema = outageSchema.extend({
  endedAt: z.iso.datetime().nullable().describe('Null if late readings showed that it was none'),
});

export const purchaseKindSchema = z.enum([
  'open_line',
  'top_up',
  'change_package',
  'set_recurring_data',
  'resume',
]);
const purchaseSchema = z.object({
  serviceLineNumber: z.string(),
  orderId: z.string(),
  kind: purchaseKindSchema,
  productId: z.string().nullable(),
  count: z.int().nullable().describe('The blocks of a top-up'),
  effectiveAt: z.string().nullable(),
});
const caseSchema = z.object({ caseId: z.string() });

/**
 * Every business event. Stored events outlive a release, so a new field must be optional.
 * A client is given its own events whole, so none may hold a cost or a note of staff's.
 */
export const eventSchema = z.discriminatedUnion('type', [
  eventOf('request.outcome', outcomeSchema),
  eventOf('line.added', lineSchema),
  eventOf('line.assigned', lineSchema),
  eventOf('line.unassigned', lineSchema),
  eventOf('line.renamed', lineSchema),
  eventOf('line.package_changed', lineSchema.extend({ productId: z.string().nullable() })),
  eventOf('line.cancelled', lineSchema),
  eventOf('line.resumed', lineSchema),
  eventOf('outage.started', outageSchema),
  eventOf('outage.ended', endedOutageSchema),
  eventOf('purchase.made', purchaseSchema),
  eventOf('payment.received', paymentSchema),
  eventOf('payment.reversed', paymentSchema),
  eventOf('invoice.issued', issuedSchema),
  eventOf('invoice.credited', bookedSchema),
  eventOf('invoice.written_off', bookedSchema),
  eventOf('suspension.warned', caseSchema.extend({ cutFrom: z.string().nullable() })),
  eventOf('suspension.line_cut', lineSchema.extend(caseSchema.shape)),
  eventOf('suspension.line_restored', lineSchema.extend(caseSchema.shape)),
  eventOf('suspension.ended', caseSchema),
]);

export type BusinessEvent = z.infer<typeof eventSchema>;
export type EventType = BusinessEvent['type'];

export const eventTypeSchema = z.enum(eventSchema.options.map(({ shape }) => shape.type.value));

/** A whole fleet can have these at once, so they are stored in bundles, and go to no consumer. */
export const BUNDLED_TYPES = ['line.added', 'outage.started', 'outage.ended'] as const;
export type BundledType = (typeof BUNDLED_TYPES)[number];

type EventsByType = { [Event in BusinessEvent as Event['type']]: Event };
export type EventOf<Type extends EventType> = EventsByType[Type];
