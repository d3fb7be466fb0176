import { historyImportSchema } from '#shared/telemetry/history-import';
import { lambdaHandler } from '../platform/handler';
import { importHistory } from '../telemetry/history-import';

/** Nothing triggers this. An operator invokes it to bring history over from another system. */
export const handler = lambdaHandler((event: unknown) =>
  importHistory(historyImportSchema.parse(event)),
);
