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

/** Every business event. Stored events outlive a release, so a new field must be optional. */
export const eventSchema = z.discriminatedUnion('type', [
  eventOf('request.outcome', outcomeSchema),
  eventOf('payment.received', paymentSchema),
  eventOf('payment.reversed', paymentSchema),
  eventOf('invoice.issued', issuedSchema),
  eventOf('invoice.credited', bookedSchema),
  eventOf('invoice.written_off', bookedSchema),
]);

type BusinessEvent = z.infer<typeof eventSchema>;
export type EventType = BusinessEvent['type'];
type EventsByType = { [Event in BusinessEvent as Event['type']]: Event };
export type EventOf<Type extends EventType> = EventsByType[Type];
