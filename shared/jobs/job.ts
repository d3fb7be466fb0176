import * as z from 'zod';

export const jobSchema = z.object({
  kind: z.string(),
  accountNumber: z.string(),
  status: z.enum(['queued', 'running', 'succeeded', 'failed']),
  requestedAt: z.string(),
  finishedAt: z.string().nullable(),
  progress: z.object({ label: z.string(), done: z.int(), total: z.int() }).nullable(),
  /** Why the last finished run failed. It stays while the next one runs. */
  error: z.string().nullable(),
});
export type Job = z.infer<typeof jobSchema>;

export function isOpen(job: Pick<Job, 'status'>): boolean {
  return job.status === 'queued' || job.status === 'running';
}
