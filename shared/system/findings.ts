import * as z from 'zod';

/** One line of the report of `doctor`, or of the checks before a deployment. */
export const findingSchema = z.object({
  check: z.string(),
  level: z.enum(['ok', 'warning', 'failure']),
  detail: z.string(),
  /** What to do about it. */
  advice: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export type Verdict = Omit<Finding, 'check'>;

export const ok = (detail: string): Verdict => ({ level: 'ok', detail });

export function warning(detail: string, advice: string): Verdict {
  return { level: 'warning', detail, advice };
}

export function failure(detail: string, advice: string): Verdict {
  return { level: 'failure', detail, advice };
}

/** Runs a check, so that an error in one is a finding and does not stop the others. */
export async function examine(
  check: string,
  judge: () => Promise<Verdict>,
  judgeError: (error: unknown) => Verdict,
): Promise<Finding> {
  return { check, ...(await judge().catch(judgeError)) };
}
