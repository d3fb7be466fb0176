import * as z from 'zod';
import { codesSchema, exportSchema, type System } from '#shared/accounting-export/contracts';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

export const accountingCodes = defineEntity({
  name: "Accounting system's codes",
  pk: 'ACCOUNTING_CODES',
  sk: '{system}',
  schema: codesSchema,
  bound: 'At most 100 tax codes',
});

const storedExportSchema = exportSchema.extend({
  /** The caller's id and its `requestId`. */
  request: z.string(),
  invoiceIds: z.array(z.string()),
  file: z.object({ name: z.string(), edition: z.string() }),
});
export type StoredExport = z.infer<typeof storedExportSchema>;

const accountingExports = defineEntity({
  name: 'File exported for accounting',
  pk: 'ACCOUNTING_EXPORTS#{system}',
  sk: '{position}',
  schema: storedExportSchema,
  bound: 'The ids of at most 500 documents. The file is stored apart',
});

const keyOf = (system: System, sequence: number) => ({
  system,
  position: String(sequence).padStart(6, '0'),
});

export const findExport = (system: System, sequence: number) =>
  accountingExports.get(keyOf(system, sequence));

/** Fails if another export has taken the number, so that no document is in two files. */
export const newExportWrite = (system: System, made: StoredExport) =>
  accountingExports.toPut({ ...made, ...keyOf(system, made.sequence) }, { condition: IS_NEW });

const cache = new Cache<StoredExport[]>(HOUR);

/** Oldest first. Exports are only ever added, so the newest one's number is the list's version. */
export async function listExports(system: System): Promise<StoredExport[]> {
  const [newest] = await accountingExports.query({ system }, { descending: true, limit: 1 });
  return cache.get(system, () => accountingExports.query({ system }), newest?.sequence);
}
