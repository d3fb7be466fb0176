import { historyImportSchema } from '#shared/telemetry/history-import';
import { lambdaHandler } from '../platform/handler';
import { importTrack } from '../positions/track-import';
import { importHistory } from '../telemetry/history-import';

/** Nothing triggers this. An operator invokes it to bring history over from another system. */
export const handler = lambdaHandler(async (event: unknown) => {
  const past = historyImportSchema.parse(event);
  await importTrack(past);
  return importHistory(past);
});
