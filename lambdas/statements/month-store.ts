import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { sellableSchema } from '#shared/statements/price-contracts';
import { statementMonthSchema } from '#shared/statements/statement';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const storedMonthSchema = statementMonthSchema.extend({
  /** Which of the run's attempts at writing its lists was published. */
  edition: z.string(),
  unpriced: z.array(sellableSchema),
});
export type StoredMonth = z.infer<typeof storedMonthSchema>;

/** In a key, in place of the month. There is one draft at most. */
const DRAFT = 'DRAFT';

const months = defineEntity({
  name: 'Statement month',
  pk: 'STATEMENT_MONTHS',
  sk: 'MONTH#{monthOrDraft}',
  schema: storedMonthSchema,
  bound: 'Totals for each currency, and about 150 bytes for each Starlink product without a price',
});

const lastFinalised = defineEntity({
  name: 'Last finalised month',
  pk: 'STATEMENT_MONTHS',
  sk: 'LAST_FINALISED',
  schema: z.object({ month: z.string() }),
  bound: 'One month',
});

/** The finalised months, oldest first, and the one draft. */
export async function loadMonths() {
  const all = await months.query({});
  return {
    finalised: all.filter((each) => each.finalisedBy !== null),
    draft: all.find((each) => each.finalisedBy === null),
  };
}

/** Applies only while `builtOn` is still the last finalised month, so a month is finalised once. */
export function publishWrites(month: StoredMonth, builtOn: StoredMonth | undefined): Write[] {
  const guard = {
    condition: builtOn ? '#month = :month' : IS_NEW,
    values: { month: builtOn?.month },
    orElse: conflict('Another month was finalised meanwhile. Calculate again.'),
  };
  if (month.finalisedBy === null) {
    return [lastFinalised.toCheck({}, guard), months.toPut({ ...month, monthOrDraft: DRAFT })];
  }
  return [
    lastFinalised.toPut({ month: month.month }, guard),
    months.toPut({ ...month, monthOrDraft: month.month }),
    months.toDelete({ monthOrDraft: DRAFT }),
  ];
}
