import * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { SECOND } from '#shared/time/durations';
import type { Definition, TaskState } from './definition';

export const dataSchema = z.record(z.string(), z.unknown());

/** All that is needed to go on after a restart. */
export const executionSchema = z.object({
  stateMachineArn: z.string(),
  input: z.string(),
  status: z.enum(['RUNNING', 'SUCCEEDED', 'FAILED']),
  state: z.string(),
  data: dataSchema,
  /** By retrier, in the current state. */
  retries: z.record(z.string(), z.int()),
  wakeAt: z.number(),
});
export type Execution = z.infer<typeof executionSchema>;

interface Surroundings {
  now(): number;
  invoke(functionArn: string, event: unknown): Promise<unknown>;
}

/** Throws where there is no such value. On AWS that is `States.Runtime`, which nothing catches. */
function valueAt(data: unknown, path: string): unknown {
  const [, ...names] = path.split('.');
  const value = names.reduce((parent, name) => dataSchema.parse(parent)[name], data);
  if (value === undefined) throw new Error(`The state's input has no ${path}`);
  return value;
}

async function runTask(task: TaskState, execution: Execution, { now, invoke }: Surroundings) {
  const { data, retries } = execution;
  const moveOn = (to: { Next: string; ResultPath: string }, result: unknown) => ({
    state: to.Next,
    data: { ...data, [to.ResultPath.slice(2)]: result },
    retries: {},
  });
  const event = Object.entries(task.Parameters).map(([name, value]) =>
    name.endsWith('.$') ? [name.slice(0, -2), valueAt(data, value)] : [name, value],
  );
  try {
    return moveOn(task, await invoke(task.Resource, Object.fromEntries(event)));
  } catch (error) {
    const name = error instanceof Error ? error.name : 'Error';
    const matches = ({ ErrorEquals }: { ErrorEquals: string[] }) =>
      ErrorEquals.includes(name) || ErrorEquals.includes('States.ALL');
    const position = task.Retry.findIndex(matches);
    const retrier = task.Retry[position];
    const used = retries[position] ?? 0;
    if (retrier && used < retrier.MaxAttempts) {
      const seconds = retrier.IntervalSeconds * retrier.BackoffRate ** used;
      const wakeAt = now() + Math.min(seconds, retrier.MaxDelaySeconds) * SECOND;
      return { retries: { ...retries, [position]: used + 1 }, wakeAt };
    }
    const catcher = task.Catch.find(matches);
    if (!catcher) return { status: 'FAILED' as const };
    return moveOn(catcher, { Error: name, Cause: messageOf(error) });
  }
}

/** Runs an execution's current state, and resolves to what that changes. */
export async function runState(
  definition: Definition,
  execution: Execution,
  surroundings: Surroundings,
): Promise<Partial<Execution>> {
  const { data } = execution;
  const state = definition.States[execution.state];
  switch (state?.Type) {
    case 'Task':
      return runTask(state, execution, surroundings);
    case 'Choice': {
      const rule = state.Choices.find((each) => valueAt(data, each.Variable) === each.StringEquals);
      return { state: rule?.Next ?? state.Default };
    }
    case 'Wait': {
      const seconds = z.int().min(0).parse(valueAt(data, state.SecondsPath));
      return { state: state.Next, wakeAt: surroundings.now() + seconds * SECOND };
    }
    case 'Succeed':
      return { status: 'SUCCEEDED' };
    case 'Fail':
      return { status: 'FAILED' };
    case undefined:
      throw new Error(`The definition has no state ${execution.state}`);
  }
}
