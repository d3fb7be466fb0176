import * as z from 'zod';
import { levelSchema } from '#shared/access/permissions';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';

// Apart from the rest, as every client user's first page loads these.

const ownInvitationSchema = z.object({
  clientId: z.string(),
  clientName: z.string(),
  level: levelSchema,
  invitedBy: z.string().describe("The manager's e-mail address"),
});
export type OwnInvitation = z.infer<typeof ownInvitationSchema>;

export const listOwnInvitations = defineOperation({
  id: 'listOwnInvitations',
  summary: 'The clients that have invited the caller',
  method: 'GET',
  path: '/me/invitations',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({}),
  output: z.object({ items: z.array(ownInvitationSchema) }),
  topics: ['users'],
});

export const answerInvitation = defineOperation({
  id: 'answerInvitation',
  summary: "Accept or decline a client's invitation",
  method: 'POST',
  path: '/me/invitations/{clientId}',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({ clientId: clientIdSchema, accept: z.boolean() }),
  output: z.object({}),
  topics: ['users', 'clients', 'lines'],
});

export const ownInvitationOperations = [listOwnInvitations, answerInvitation];
