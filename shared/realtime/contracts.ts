import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { TOPICS } from './topics';

/** All that a socket ever carries to the browser. The answer to a heartbeat has no topics. */
export const hintSchema = z.object({ topics: z.array(z.enum(TOPICS)) });
export type Hint = z.infer<typeof hintSchema>;

export const createSocketTicket = defineOperation({
  id: 'createSocketTicket',
  summary: 'A WebSocket address that opens once, within 30 seconds, and carries hints of changes',
  method: 'POST',
  path: '/realtime/tickets',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({}),
  output: z.object({ url: z.string() }),
  status: 201,
  topics: [],
});

export const realtimeOperations = [createSocketTicket];
