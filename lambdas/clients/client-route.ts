import type * as z from 'zod';
import { actingOn, outOfReach, seesClient, type Principal } from '#shared/access/principal';
import type { Operation } from '#shared/api/operation';
import type { Client } from '#shared/clients/contracts';
import { route, type Route } from '../platform/route';
import { requireClient } from './client-store';

/** A route about one client. To a caller who may not see it, it does not exist. */
export function clientRoute<
  Input extends z.ZodType<{ clientId: string }>,
  Output extends z.ZodType,
>(
  operation: Operation<Input, Output>,
  handle: (client: Client, input: z.output<Input>, caller: Principal) => Promise<z.input<Output>>,
): Route {
  return route(operation, async (input, caller) => {
    if (!seesClient(caller, input.clientId)) throw outOfReach(caller, input.clientId, 'Client');
    const client = await requireClient(input.clientId);
    return handle(client, input, actingOn(caller, client));
  });
}
