import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { invalidInput } from '#shared/api/errors';
import type { Operation } from '#shared/api/operation';

export interface Route {
  operation: Operation;
  run(rawInput: unknown, caller: Principal | null): Promise<unknown>;
}

function parseInput<Input extends z.ZodType>(schema: Input, rawInput: unknown): z.output<Input> {
  const parsed = schema.safeParse(rawInput);
  if (!parsed.success) throw invalidInput(parsed.error);
  return parsed.data;
}

/** Output is parsed like input, so a field that the contract does not declare never leaves. */
export function route<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  handle: (input: z.output<Input>, caller: Principal) => Promise<z.input<Output>>,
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
