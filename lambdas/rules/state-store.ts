import * as z from 'zod';
import { DAY } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';

export const MAX_NOTES = 20;

const stateSchema = z.object({
  serviceLineNumber: z.string(),
  cycleStart: z.number(),
  /** The most that Starlink has reported in this cycle, which a late reply cannot lower. */
  automaticBlocks: z.int(),
  /** Why the rule is not doing what it would, while that lasts. */
  hold: z.object({ text: z.string(), since: z.number() }).nullable(),
  /** While a line's `situationOf` is this, fresh usage would change nothing before `restsUntil`. */
  restsIn: z.string(),
  restsUntil: z.number(),
  /** What the rule did besides orders, oldest first. Each key is noted once. */
  notes: z.array(z.object({ key: z.string(), at: z.string(), text: z.string() })),
});
export type RuleState = z.infer<typeof stateSchema>;

export const ruleStates = defineEntity({
  name: "Line's standing under its data rule",
  pk: 'DATA_RULE_STATES',
  sk: '{serviceLineNumber}',
  schema: stateSchema,
  expiry: { after: '120 days', at: ({ cycleStart }) => cycleStart + 120 * DAY },
  bound: 'The last 20 notes',
});

export const dueChecks = defineEntity({
  name: 'Usage sync that its data rule has yet to look at',
  pk: 'DATA_RULE_DUE#{accountNumber}',
  sk: '{serviceLineNumber}',
  schema: z.object({
    accountNumber: z.string(),
    serviceLineNumber: z.string(),
    syncedAt: z.number(),
  }),
  bound: 'One time',
});
