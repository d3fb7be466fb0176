import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { sellableSchema } from '#shared/statements/price-contracts';
import { statementMonthSchema } from '#shared/statements/statement';
import type { Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';

const PARTITION = 'STATEMENT_MONTHS';
const DRAFT = { pk: PARTITION, sk: 'MONTH#DRAFT' };
const LAST = { pk: PARTITION, sk: 'LAST_FINALISED' };

const storedMonthSchema = statementMonthSchema.extend({
  /** Which of the run's attempts at writing its lists was published. */
  edition: z.string(),
  unpriced: z.array(sellableSchema),
});
export type StoredMonth = z.infer<typeof storedMonthSchema>;

/** The finalised months, oldest first, and the one draft. */
export async function loadMonths() {
  const all = await mainTable.query({ pk: PARTITION, prefix: 'MONTH#' }, storedMonthSchema);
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
    return [mainTable.toCheck(LAST, guard), mainTable.toPut({ ...DRAFT, ...month })];
  }
  return [
    mainTable.toPut({ ...LAST, month: month.month }, guard),
    mainTable.toPut({ pk: PARTITION, sk: `MONTH#${month.month}`, ...month }),
    mainTable.toDelete(DRAFT),
  ];
}
