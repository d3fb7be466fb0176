import type * as z from 'zod';
import { invalidInput } from '#shared/api/errors';
import type { Operation } from '#shared/api/operation';
import type { Profile } from '#shared/users/contracts';

export interface Route {
  operation: Operation;
  run(rawInput: unknown, caller: Profile | null): Promise<unknown>;
}

function parseInput<Input extends z.ZodType>(schema: Input, rawInput: unknown): z.output<Input> {
  const parsed = schema.safeParse(rawInput);
  if (!parsed.success) throw invalidInput(parsed.error);
  return parsed.data;
}

/** Output is parsed like input, so a field that the contract does not declare never leaves. */
export function route<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  handle: (input: z.output<Input>, caller: Profile) => Promise<z.input<Output>>,
): Route {
  return {
    operation,
    run: async (rawInput, caller) => {
      if (!caller) throw new Error(`${operation.id} is public, so it needs publicRoute`);
      return operation.output.parse(await handle(parseInput(operation.input, rawInput), caller));
    },
  };
}

export function publicRoute<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  handle: (input: z.output<Input>) => Promise<z.input<Output>>,
): Route {
  return {
    operation,
    run: async (rawInput) =>
      operation.output.parse(await handle(parseInput(operation.input, rawInput))),
  };
}
