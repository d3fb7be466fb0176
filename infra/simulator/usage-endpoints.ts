import * as z from 'zod';
import { booksOf } from './billing/books';
import { ownRecords, page, refusal, type Endpoints } from './endpoint';
import { lines, type SimLine } from './records';
import { usageControls } from './usage/controls';
import { usageReplyOf } from './usage/present';

const querySchema = z.object({
  serviceLineNumbers: z.array(z.string()).nullish(),
  previousBillingCycles: z.int().min(0).nullish(),
  activeServiceLinesOnly: z.boolean().default(true),
});

const limitSchema = z.coerce.number().int().min(1).max(250);

export const usageEndpoints: Endpoints = {
  'POST /data-usage/query': (request) => {
    const { store, accountNumber } = request;
    const query = querySchema.parse(request.body ?? {});
    const limit = limitSchema.parse(request.query.get('limit') ?? 50);
    const named = new Set(query.serviceLineNumbers);
    const faultOf = (number: string) => usageControls(store).get(number)?.fault;
    if ([...named].some((number) => faultOf(number) === 'refused'))
      return refusal('usage_unavailable');

    const found = ownRecords(request, lines).filter(
      ({ serviceLineNumber, active }) =>
        (named.size === 0 || named.has(serviceLineNumber)) &&
        (active || !query.activeServiceLinesOnly) &&
        faultOf(serviceLineNumber) !== 'missing',
    );
    const now = request.now();
    const present = (line: SimLine) => {
      const books = booksOf(store, accountNumber, [line]);
      const earlier = query.previousBillingCycles ?? 1;
      const usage = usageReplyOf(books, line.serviceLineNumber, now, earlier, accountNumber);
      if (faultOf(line.serviceLineNumber) !== 'garbled') return usage;
      return {
        ...usage,
        billingCycles: usage.billingCycles.map((cycle) => ({ ...cycle, totalPriorityGB: 'n/a' })),
      };
    };
    return page(request, found, present, limit);
  },
};
