import * as z from 'zod';
import { lineNumberSchema } from '#shared/fleet/ids';

const value = z.number().min(0).max(1e6).nullable();

/** The event that the `telemetry-import` function takes: one terminal's past. */
export const historyImportSchema = z.object({
  serviceLineNumber: lineNumberSchema,
  terminalId: z.string(),
  /** Epoch milliseconds, downlink, uplink, latency, packet loss, obstruction and signal. */
  readings: z.array(z.tuple([z.int().min(0), value, value, value, value, value, value])),
  /** Epoch milliseconds, and the H3 cell that it entered then, in hex. */
  cells: z.array(z.tuple([z.int().min(0), z.string()])).optional(),
});
export type HistoryImport = z.infer<typeof historyImportSchema>;
