import * as z from 'zod';
import { MAX_BLOCK_COUNT } from '#shared/catalog/product';

const PERCENT = 'Enter a whole percentage from 1 to 100';
const CEILING = `Enter a whole number of blocks from 0 to ${MAX_BLOCK_COUNT}`;

export const ruleFields = {
  action: z
    .enum(['notify', 'top_up', 'automatic', 'none'])
    .describe("`automatic` allows Starlink's own top-ups. `none` exempts from a wider rule"),
  atPercent: z.int(PERCENT).min(1, PERCENT).max(100, PERCENT).describe('Of the allowance'),
  maxBlocksPerCycle: z
    .int(CEILING)
    .min(0, CEILING)
    .max(MAX_BLOCK_COUNT, CEILING)
    .optional()
    .describe('Needed by a rule that spends. Every extra block counts, whoever bought it'),
};

export const ruleSchema = z.object(ruleFields);
export type Rule = z.infer<typeof ruleSchema>;

export const scopeSchema = z.enum(['organisation', 'client', 'line']);
export type Scope = z.infer<typeof scopeSchema>;

export function spends({ action }: Rule): boolean {
  return action === 'top_up' || action === 'automatic';
}

export function ceilingOf(rule: Rule): number {
  return rule.maxBlocksPerCycle ?? 0;
}

/** A rule's fields with those of an operation. */
export function withRule<Fields extends z.ZodRawShape>(fields: Fields) {
  const hasCeiling = (input: unknown) => {
    const rule = ruleSchema.safeParse(input).data;
    return !rule || !spends(rule) || rule.maxBlocksPerCycle !== undefined;
  };
  return z.object({ ...fields, ...ruleFields }).refine(hasCeiling, {
    path: ['maxBlocksPerCycle'],
    message: 'A rule that spends needs a ceiling',
  });
}

export function describeRule(rule: Rule): string {
  const ceiling = ceilingOf(rule);
  const limit = `up to ${ceiling} ${ceiling === 1 ? 'block' : 'blocks'} a cycle`;
  return {
    none: 'Do nothing',
    notify: `Notify at ${rule.atPercent}%`,
    top_up: `Top up at ${rule.atPercent}%, ${limit}`,
    automatic: `Allow automatic top-ups from ${rule.atPercent}%, ${limit}`,
  }[rule.action];
}
