import * as z from 'zod';
import { roleSchema } from '#shared/access/permissions';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';

export const profileSchema = z.object({
  /** Cognito's `sub`. */
  userId: z.string(),
  email: z.string(),
  fullName: z.string().nullable(),
  role: roleSchema,
  enabled: z.boolean(),
  clientIds: z.array(z.string()),
  createdAt: z.string(),
});
export type Profile = z.infer<typeof profileSchema>;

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
    clientIds: z.array(clientIdSchema).max(50).default([]),
  }),
  output: profileSchema,
  status: 201,
  topics: ['users'],
});

export const userOperations = [getMe, inviteUser];
