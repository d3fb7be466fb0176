import * as z from 'zod';

export const severitySchema = z.enum(['bad', 'warn', 'info', 'neutral']);
export type Severity = z.infer<typeof severitySchema>;

/** What a condition is about. */
export const subjectSchema = z.object({
  type: z.enum(['line', 'client', 'account', 'invoice', 'request', 'incident', 'ask']),
  id: z.string(),
  name: z.string(),
});
export type Subject = z.infer<typeof subjectSchema>;

/** How a condition is put right. */
export const actionSchema = z.object({
  label: z.string(),
  to: z.string().describe('A path in the portal'),
  dialog: z.enum(['assign_client']).optional().describe('Opens in place of the page'),
});
export type Action = z.infer<typeof actionSchema>;
