import * as z from 'zod';
import {
  grantSchema,
  levelSchema,
  roleSchema,
  type Grant,
  type Level,
  type Role,
} from '#shared/access/permissions';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';

export const ROLE_NAMES: Record<Role, string> = {
  client: 'Client',
  tech_admin: 'Tech Admin',
  admin: 'Admin',
};

export const GRANT_NAMES: Record<Grant, string> = { finance: 'Finance', field_work: 'Field work' };

export const LEVEL_NAMES: Record<Level, string> = {
  viewer: 'Viewer',
  operator: 'Operator',
  manager: 'Manager',
};

export const TOP_UP_LIMIT_DAYS = 30;
export const DEFAULT_TOP_UP_LIMIT = 2;

const topUpLimitSchema = z
  .int('Enter a whole number of blocks')
  .min(0, 'The limit cannot be negative')
  .max(100, 'The limit is at most 100 blocks')
  .describe(`Blocks that Field work may buy for one line in ${TOP_UP_LIMIT_DAYS} days`);

export const profileSchema = z.object({
  /** Cognito's `sub`. */
  userId: z.string(),
  email: z.string(),
  fullName: z.string().nullable(),
  role: roleSchema,
  enabled: z.boolean(),
  /** A view-only client user sees their lines and cannot act on them. */
  viewOnly: z.boolean().default(false),
  /** They count for a tech_admin only, and end with a change of role. */
  grants: z.array(grantSchema).optional(),
  topUpLimit: topUpLimitSchema.optional(),
  clientIds: z.array(z.string()),
  levels: z
    .record(z.string(), levelSchema)
    .optional()
    .describe(
      'By client id. An operator where none is given, and a viewer everywhere while `viewOnly`',
    ),
  createdAt: z.string(),
});
export type Profile = z.infer<typeof profileSchema>;
export type Access = Pick<Profile, 'role' | 'enabled' | 'viewOnly'>;

const signInSchema = z.object({
  state: z
    .enum(['invited', 'active', 'deleted'])
    .describe('`invited` until they choose a password, `deleted` if Cognito no longer has them'),
  hasAuthenticator: z.boolean(),
});
export type SignIn = z.infer<typeof signInSchema>;

/** Cognito is asked about each user by itself, and allows only so many calls a second. */
export const MAX_SIGN_INS_LISTED = 100;

const listedUserSchema = profileSchema.extend({
  signIn: signInSchema
    .nullable()
    .describe(
      `With \`include\`, for a page's first ${MAX_SIGN_INS_LISTED} users, if Cognito answers`,
    ),
});
export type ListedUser = z.infer<typeof listedUserSchema>;

const oneUser = z.object({ userId: z.string().min(1).max(64) });

export const getMe = defineOperation({
  id: 'getMe',
  summary: "The caller's own profile",
  method: 'GET',
  path: '/me',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({}),
  output: profileSchema,
  topics: ['users'],
});

export const endSession = defineOperation({
  id: 'endSession',
  summary: "Refuse the tokens of the caller's session from now on",
  method: 'DELETE',
  path: '/me/session',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({}),
  output: z.object({}),
  topics: [],
});

export const inviteUser = defineOperation({
  id: 'inviteUser',
  summary: 'Create a user, who is e-mailed a temporary password',
  method: 'POST',
  path: '/users',
  permission: 'users:manage',
  input: z.object({
    email: z.string().trim().toLowerCase().max(254).pipe(z.email('Invalid email format')),
    fullName: z.string().trim().max(200).default(''),
    role: roleSchema,
    viewOnly: z.boolean().default(false),
    clientIds: z.array(clientIdSchema).max(50).default([]),
    level: levelSchema.optional().describe('For each of `clientIds`. An operator, unless given'),
  }),
  output: profileSchema,
  status: 201,
  topics: ['users'],
});

export const listUsers = defineOperation({
  id: 'listUsers',
  summary: 'Users, newest first, searched by e-mail, name and role',
  method: 'GET',
  path: '/users',
  permission: 'users:read',
  input: z.object({ ...pageInput(25), include: z.enum(['sign-in']).optional() }),
  output: pageOutput(listedUserSchema),
  topics: ['users'],
});

export const updateUser = defineOperation({
  id: 'updateUser',
  summary: "Change another user's role, disable or enable them, or make them view-only",
  method: 'PATCH',
  path: '/users/{userId}',
  permission: 'users:manage',
  input: z.strictObject({
    ...oneUser.shape,
    role: roleSchema.optional(),
    enabled: z.boolean().optional(),
    viewOnly: z.boolean().optional(),
  }),
  output: profileSchema,
  topics: ['users'],
});

export const setGrants = defineOperation({
  id: 'setGrants',
  summary: 'Replace what a tech_admin is granted beyond the role',
  method: 'PUT',
  path: '/users/{userId}/grants',
  permission: 'users:manage',
  input: z.strictObject({
    ...oneUser.shape,
    grants: z.array(grantSchema).max(grantSchema.options.length),
    topUpLimit: topUpLimitSchema.default(DEFAULT_TOP_UP_LIMIT),
  }),
  output: profileSchema,
  topics: ['users'],
});

export const resendInvitation = defineOperation({
  id: 'resendInvitation',
  summary:
    'E-mail a new temporary password to a user who has not signed in yet, or deleted their sign-in',
  method: 'POST',
  path: '/users/{userId}/invitation',
  permission: 'users:manage',
  input: oneUser,
  output: profileSchema,
  topics: ['users'],
});

export const resetAuthenticator = defineOperation({
  id: 'resetAuthenticator',
  summary: "Remove a user's lost authenticator and end their sessions",
  method: 'DELETE',
  path: '/users/{userId}/authenticator',
  permission: 'users:manage',
  input: oneUser,
  output: profileSchema,
  topics: ['users'],
});

export const userOperations = [
  getMe,
  endSession,
  listUsers,
  inviteUser,
  updateUser,
  setGrants,
  resendInvitation,
  resetAuthenticator,
];
