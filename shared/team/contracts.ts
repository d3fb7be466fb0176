import * as z from 'zod';
import { levelSchema } from '#shared/access/permissions';
import { defineOperation } from '#shared/api/operation';
import { auditResultSchema } from '#shared/audit/contracts';
import { clientIdSchema } from '#shared/clients/contracts';
import { recipientSchema } from '#shared/notices/contracts';
import { noticeKindSchema } from '#shared/notices/notice';

/** As long as Cognito's temporary password lasts. */
export const INVITATION_DAYS = 7;

const ofClient = z.object({ clientId: clientIdSchema });
const ofMember = ofClient.extend({ userId: z.string().min(1).max(128) });
const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('Invalid email format'));

const memberSchema = z.object({
  userId: z.string(),
  email: z.string(),
  fullName: z.string().nullable(),
  level: levelSchema,
  enabled: z.boolean(),
  viewOnly: z.boolean().describe('An admin holds them at viewer, whatever their level'),
});
export type Member = z.infer<typeof memberSchema>;

const invitationSchema = z.object({ email: z.string(), level: levelSchema, expiresAt: z.string() });
export type Invitation = z.infer<typeof invitationSchema>;

export const getTeam = defineOperation({
  id: 'getTeam',
  summary: "A client's users with their levels, and its open invitations",
  method: 'GET',
  path: '/clients/{clientId}/team',
  permission: 'team:read',
  input: ofClient,
  output: z.object({
    clientName: z.string(),
    members: z.array(memberSchema),
    invitations: z.array(invitationSchema),
  }),
  topics: ['users', 'clients'],
});

export const inviteToTeam = defineOperation({
  id: 'inviteToTeam',
  summary: "Invite someone to a client. Staff add them at once, and a manager's guest must accept",
  method: 'POST',
  path: '/team-invitations',
  permission: 'team:manage',
  input: z.strictObject({
    ...ofClient.shape,
    email: emailSchema,
    level: levelSchema.default('operator'),
  }),
  output: z.object({ state: z.enum(['invited', 'added']) }),
  status: 201,
  topics: ['users', 'clients', 'history'],
});

export const withdrawInvitation = defineOperation({
  id: 'withdrawInvitation',
  summary: 'Withdraw an invitation that has not been answered',
  method: 'DELETE',
  path: '/clients/{clientId}/invitations',
  permission: 'team:manage',
  input: ofClient.extend({ email: emailSchema }),
  output: z.object({}),
  topics: ['users', 'history'],
});

export const setMemberLevel = defineOperation({
  id: 'setMemberLevel',
  summary: "Change another user's level for one client",
  method: 'PATCH',
  path: '/clients/{clientId}/team/{userId}',
  permission: 'team:manage',
  input: z.strictObject({ ...ofMember.shape, level: levelSchema }),
  output: z.object({}),
  topics: ['users', 'clients', 'history'],
});

export const removeMember = defineOperation({
  id: 'removeMember',
  summary: "End another user's access to one client, and the notices that they get of it",
  method: 'DELETE',
  path: '/clients/{clientId}/team/{userId}',
  permission: 'team:manage',
  input: ofMember,
  output: z.object({}),
  topics: ['users', 'clients', 'alerts', 'history'],
});

export const CLIENT_NOTICE_KINDS = noticeKindSchema.exclude(['request_failed']);

const noticeChoiceSchema = recipientSchema
  .pick({ address: true, offlineMinutes: true })
  .extend({ kinds: z.array(CLIENT_NOTICE_KINDS).max(10).describe('Empty for no notices') });

const listedChoiceSchema = noticeChoiceSchema.extend({ isMember: z.boolean() });
export type NoticeChoice = z.infer<typeof listedChoiceSchema>;

export const listNoticeChoices = defineOperation({
  id: 'listNoticeChoices',
  summary: "Which of a client's notices each of its users gets, and any address that staff added",
  method: 'GET',
  path: '/clients/{clientId}/notice-choices',
  permission: 'team:read',
  input: ofClient,
  output: z.object({ items: z.array(listedChoiceSchema), canSendMail: z.boolean() }),
  topics: ['alerts', 'users'],
});

export const setNoticeChoice = defineOperation({
  id: 'setNoticeChoice',
  summary: "Choose which of a client's notices one of those addresses gets",
  method: 'PUT',
  path: '/clients/{clientId}/notice-choices',
  permission: 'team:manage',
  input: noticeChoiceSchema.extend({ ...ofClient.shape, address: emailSchema }),
  output: z.object({}),
  topics: ['alerts', 'history'],
});

const activitySchema = z.object({
  id: z.string(),
  at: z.string(),
  by: z.string(),
  text: z.string(),
  site: z.string().nullable(),
  result: auditResultSchema,
});
export type Activity = z.infer<typeof activitySchema>;

export const listActivity = defineOperation({
  id: 'listActivity',
  summary: "What a client's own users and keys did, newest first",
  method: 'GET',
  path: '/clients/{clientId}/activity',
  permission: 'team:read',
  input: ofClient.extend({
    limit: z.int().min(1).max(1000).default(25),
    cursor: z.string().max(200).optional(),
  }),
  output: z.object({ items: z.array(activitySchema), nextCursor: z.string().nullable() }),
  topics: ['history', 'users', 'lines', 'routers'],
});

export const teamOperations = [
  getTeam,
  inviteToTeam,
  withdrawInvitation,
  setMemberLevel,
  removeMember,
  listNoticeChoices,
  setNoticeChoice,
  listActivity,
];
