import type * as z from 'zod';
import { actingOn, type Principal } from '#shared/access/principal';
import type { Operation } from '#shared/api/operation';
import { route, type Route } from '../platform/route';
import type { Line } from './line';
import { requireLine } from './line-access';

/** A route about one line. Its handler runs only with a line that the caller may see. */
export function lineRoute<
  Input extends z.ZodType<{ serviceLineNumber: string }>,
  Output extends z.ZodType,
>(
  operation: Operation<Input, Output>,
  handle: (line: Line, input: z.output<Input>, caller: Principal) => Promise<z.input<Output>>,
): Route {
  return route(operation, async (input, caller) => {
    const line = await requireLine(caller, input.serviceLineNumber);
    return handle(line, input, actingOn(caller, line));
  });
}
