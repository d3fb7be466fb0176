import * as z from 'zod';

/** Every read of an account's telemetry has failed since a time. */
export const readFailureSchema = z.object({
  kind: z.enum(['no_answer', 'credentials', 'refused']),
  since: z.string(),
  lastError: z.string(),
});
export type ReadFailure = z.infer<typeof readFailureSchema>;

export const READ_FAILURE_TITLES: Record<ReadFailure['kind'], string> = {
  no_answer: 'Starlink is not answering',
  credentials: 'Starlink rejects the saved credentials',
  refused: 'Starlink refuses to send telemetry',
};
