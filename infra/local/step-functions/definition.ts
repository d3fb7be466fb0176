import * as z from 'zod';

const path = z.string().regex(/^\$(\.\w+)+$/);
const topLevelPath = z.string().regex(/^\$\.\w+$/);
const errors = z.array(z.string());

const taskSchema = z.strictObject({
  Type: z.literal('Task'),
  Resource: z.string().startsWith('arn:aws:lambda:'),
  Parameters: z.record(z.string(), z.string()),
  ResultPath: topLevelPath,
  Next: z.string(),
  Retry: z
    .array(
      z.strictObject({
        ErrorEquals: errors,
        IntervalSeconds: z.number().default(1),
        MaxAttempts: z.int().default(3),
        BackoffRate: z.number().default(2),
        MaxDelaySeconds: z.number().default(Infinity),
      }),
    )
    .default([]),
  Catch: z
    .array(z.strictObject({ ErrorEquals: errors, ResultPath: topLevelPath, Next: z.string() }))
    .default([]),
});
export type TaskState = z.infer<typeof taskSchema>;

/** The part of the States Language that the stack uses. Anything else stops the host at start. */
export const definitionSchema = z.strictObject({
  StartAt: z.string(),
  States: z.record(
    z.string(),
    z.discriminatedUnion('Type', [
      taskSchema,
      z.strictObject({
        Type: z.literal('Choice'),
        Choices: z.array(
          z.strictObject({ Variable: path, StringEquals: z.string(), Next: z.string() }),
        ),
        Default: z.string(),
      }),
      z.strictObject({ Type: z.literal('Wait'), SecondsPath: path, Next: z.string() }),
      z.strictObject({ Type: z.literal('Succeed') }),
      z.strictObject({ Type: z.literal('Fail'), Error: z.string() }),
    ]),
  ),
});
export type Definition = z.infer<typeof definitionSchema>;
