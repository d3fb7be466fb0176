import * as z from 'zod';
import { lineNumberSchema } from '#shared/fleet/ids';

const value = z.number().min(0).max(1e6).nullable();

/** The event that the `telemetry-import` function takes: one terminal's past. */
export const historyImportSchema = z.object({
  serviceLineNumber: lineNumberSchema,
  terminalId: z.string(),
  /** Epoch milliseconds, downlink, uplink, latency, packet loss, obstruction and signal. */
  readings: z.array(z.tuple([z.int().min(0), value, value, value, value, value, value])),
});
export type HistoryImport = z.infer<typeof historyImportSchema>;
