import * as z from 'zod';
import type { Hint } from '#shared/realtime/contracts';
import { lambdaHandler } from '../platform/handler';
import { broadcast, changeSchema } from '../realtime/broadcast';
import { acceptSocket, authorizeSocket } from '../realtime/connections';
import { removeListener } from '../realtime/listener-store';

/** One function for the bus, the authorizer and the socket's routes: heartbeats keep it warm. */
const eventSchema = z.union([
  z.object({ detail: changeSchema }),
  z.object({ methodArn: z.string(), queryStringParameters: z.object({ ticket: z.string() }) }),
  z.object({
    requestContext: z.discriminatedUnion('eventType', [
      z.object({
        eventType: z.literal('CONNECT'),
        connectionId: z.string(),
        authorizer: z.object({ principalId: z.string() }),
      }),
      z.object({ eventType: z.literal('DISCONNECT'), connectionId: z.string() }),
      z.object({ eventType: z.literal('MESSAGE') }),
    ]),
  }),
]);

const HEARTBEAT_ANSWER: Hint = { topics: [] };

export const handler = lambdaHandler(async (rawEvent: unknown) => {
  const event = eventSchema.parse(rawEvent);
  if ('detail' in event) return broadcast(event.detail);
  if ('methodArn' in event) {
    return authorizeSocket(event.queryStringParameters.ticket, event.methodArn);
  }

  const socket = event.requestContext;
  switch (socket.eventType) {
    case 'CONNECT':
      await acceptSocket(socket.connectionId, socket.authorizer.principalId);
      return { statusCode: 200 };
    case 'DISCONNECT':
      await removeListener(socket.connectionId);
      return { statusCode: 200 };
    case 'MESSAGE':
      return { statusCode: 200, body: JSON.stringify(HEARTBEAT_ANSWER) };
  }
});
