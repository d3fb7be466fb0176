import * as z from 'zod';
import { roleSchema, type Role } from '#shared/access/permissions';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';

export const ROLE_NAMES: Record<Role, string> = {
  client: 'Client',
  tech_admin: 'Tech Admin',
  admin: 'Admin',
};

export const profileSchema = z.object({
  /** Cognito's `sub`. */
  userId: z.string(),
  email: z.string(),
  fullName: z.string().nullable(),
  role: roleSchema,
  enabled: z.boolean(),
  /** A view-only client user sees their lines and cannot act on them. */
  viewOnly: z.boolean().default(false),
  clientIds: z.array(z.string()),
  createdAt: z.string(),
});
export type Profile = z.infer<typeof profileSchema>;
export type Access = Pick<Profile, 'role' | 'enabled' | 'viewOnly'>;

const oneUser = z.object({ userId: z.string().min(1).max(64) });

export const getMe = defineOperation({
  id: 'getMe',
  summary: "The caller's own profile",
  method: 'GET',
  path: '/me',
  permission: 'self:use',
  input: z.object({}),
  output: profileSchema,
  topics: ['users'],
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
  input: z.object(pageInput(25)),
  output: pageOutput(profileSchema),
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

export const resendInvitation = defineOperation({
  id: 'resendInvitation',
  summary: 'E-mail a new temporary password to a user who has not signed in yet',
  method: 'POST',
  path: '/users/{userId}/invitation',
  permission: 'users:manage',
  input: oneUser,
  output: profileSchema,
  topics: [],
});

export const resetAuthenticator = defineOperation({
  id: 'resetAuthenticator',
  summary: "Remove a user's lost authenticator and end their sessions",
  method: 'DELETE',
  path: '/users/{userId}/authenticator',
  permission: 'users:manage',
  input: oneUser,
  output: profileSchema,
  topics: [],
});

export const userOperations = [
  getMe,
  listUsers,
  inviteUser,
  updateUser,
  resendInvitation,
  resetAuthenticator,
];
