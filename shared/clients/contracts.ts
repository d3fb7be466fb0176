import * as z from 'zod';
import { levelSchema } from '#shared/access/permissions';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { tidyName } from './names';

export const clientIdSchema = z.string().min(1).max(64);

export const clientInputSchema = z.object({
  name: z
    .string('Client name is required')
    .trim()
    .min(1, 'Client name is required')
    .max(200, 'Client name must be 200 characters or less')
    .refine(tidyName, 'Client name is required'),
  contactEmail: z
    .string()
    .trim()
    .max(254, 'Email must be 254 characters or less')
    .regex(/^$|^[^\s@]+@[^\s@]+\.[^\s@]+$/, 'Invalid email format')
    .default(''),
  contactPhone: z
    .string()
    .trim()
    .max(40, 'Phone must be 40 characters or less')
    .regex(/^$|^\+?[\d\s()-]+$/, 'Invalid phone format')
    .default(''),
  notes: z.string().max(2000, 'Notes must be 2,000 characters or less').default(''),
  externalId: z
    .string()
    .trim()
    .max(100, 'External ID must be 100 characters or less')
    .optional()
    .describe(
      'Its id in another system, unique among clients. An edit that leaves it out keeps it',
    ),
});

export const clientSchema = z.object({
  clientId: z.string(),
  name: z.string(),
  contactEmail: z.string(),
  contactPhone: z.string(),
  notes: z.string(),
  externalId: z.string().optional().describe('Missing or empty if it has none'),
  createdAt: z.string(),
  createdBy: z.string(),
  isDeleting: z.boolean().optional().describe('Its deletion has begun and not ended'),
});
export type Client = z.infer<typeof clientSchema>;

const countedClientSchema = clientSchema.extend({ lineCount: z.int() });
export type CountedClient = z.infer<typeof countedClientSchema>;

const clientUserSchema = z.object({
  userId: z.string(),
  email: z.string(),
  fullName: z.string().nullable(),
  enabled: z.boolean(),
});
export type ClientUser = z.infer<typeof clientUserSchema>;

const ofClient = z.object({ clientId: clientIdSchema });
const timeSchema = z.iso.datetime({ offset: true });
const effectiveAt = timeSchema.optional().describe('Now, unless given');

export const listClients = defineOperation({
  id: 'listClients',
  summary: 'Clients by name, searched by name, e-mail and phone',
  method: 'GET',
  path: '/clients',
  permission: 'clients:read',
  input: z.object({
    ...pageInput(25),
    externalId: z
      .string()
      .trim()
      .max(100)
      .optional()
      .describe('Only the client with exactly this id'),
  }),
  output: pageOutput(countedClientSchema).extend({
    assignedLines: z.int().describe('Of all clients, whatever the search'),
  }),
  topics: ['clients'],
});

export const createClient = defineOperation({
  id: 'createClient',
  summary: 'Add a client',
  method: 'POST',
  path: '/clients',
  permission: 'clients:manage',
  input: clientInputSchema,
  output: clientSchema,
  status: 201,
  topics: ['clients'],
});

export const getClient = defineOperation({
  id: 'getClient',
  summary: 'One client, with its users',
  method: 'GET',
  path: '/clients/{clientId}',
  permission: 'clients:read',
  input: ofClient,
  output: countedClientSchema.extend({ users: z.array(clientUserSchema) }),
  topics: ['clients', 'users'],
});

export const updateClient = defineOperation({
  id: 'updateClient',
  summary: "Replace a client's name, contact details and notes",
  method: 'PUT',
  path: '/clients/{clientId}',
  permission: 'clients:manage',
  input: clientInputSchema.extend({
    ...ofClient.shape,
    shown: clientSchema
      .pick({ name: true, contactEmail: true, contactPhone: true, notes: true, externalId: true })
      .optional()
      .describe('The details that the edit began from. With them, only what was edited is saved'),
  }),
  output: clientSchema,
  topics: ['clients'],
});

export const deleteClient = defineOperation({
  id: 'deleteClient',
  summary: "Unassign a client's lines and users, and delete it. Repeat while `isDone` is false",
  method: 'DELETE',
  path: '/clients/{clientId}',
  permission: 'clients:manage',
  input: ofClient,
  output: z.object({ isDone: z.boolean(), unassignedLines: z.int().describe('By this call') }),
  topics: ['clients', 'lines', 'users', 'history'],
});

export const listOwnClients = defineOperation({
  id: 'listOwnClients',
  summary: 'The clients assigned to the caller, by name',
  method: 'GET',
  path: '/me/clients',
  permission: 'self:use',
  input: z.object({}),
  output: z.object({ items: z.array(clientSchema.pick({ clientId: true, name: true })) }),
  topics: ['clients', 'users'],
});

export const LINE_IS_TAKEN = 'This service line is already assigned to a client';

export const assignLines = defineOperation({
  id: 'assignLines',
  summary: 'Assign unassigned lines to a client, with a result per line',
  method: 'POST',
  path: '/clients/{clientId}/lines',
  permission: 'clients:manage',
  input: ofClient.extend({
    serviceLineNumbers: z.array(lineNumberSchema).min(1).max(100),
    effectiveAt,
  }),
  output: z.object({
    results: z.array(
      z.object({
        serviceLineNumber: z.string(),
        error: z.string().nullable(),
        routersToReconfigure: z
          .array(z.string())
          .describe("The line's routers, if its last client was another, who knows their WiFi"),
      }),
    ),
  }),
  topics: ['lines', 'clients', 'history'],
});

export const unassignLine = defineOperation({
  id: 'unassignLine',
  summary: "End a line's assignment to a client",
  method: 'DELETE',
  path: '/clients/{clientId}/lines/{serviceLineNumber}',
  permission: 'clients:manage',
  input: ofClient.extend({ serviceLineNumber: lineNumberSchema, effectiveAt }),
  output: z.object({}),
  topics: ['lines', 'clients', 'history'],
});

const assignmentSchema = z.object({
  assignmentId: z.string(),
  clientId: z.string(),
  clientName: z.string(),
  from: z.string(),
  to: z.string().nullable().describe('Excluded. Null while the client has the line'),
});
export type NamedAssignment = z.infer<typeof assignmentSchema>;

const ofLine = z.object({ serviceLineNumber: lineNumberSchema });
const ofAssignment = ofLine.extend({ assignmentId: z.string().max(64) });

export const listAssignments = defineOperation({
  id: 'listAssignments',
  summary: 'Which clients have had a line and when, newest first',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/assignments',
  permission: 'clients:read',
  input: ofLine,
  output: z.object({ items: z.array(assignmentSchema) }),
  topics: ['lines', 'clients'],
});

export const correctAssignment = defineOperation({
  id: 'correctAssignment',
  summary: "Correct an assignment's start, or the end of one that has ended",
  method: 'PATCH',
  path: '/lines/{serviceLineNumber}/assignments/{assignmentId}',
  permission: 'billing:manage',
  input: ofAssignment.extend({ from: timeSchema.optional(), to: timeSchema.optional() }),
  output: z.object({}),
  topics: ['lines', 'clients', 'history'],
});

export const voidAssignment = defineOperation({
  id: 'voidAssignment',
  summary: 'Remove an assignment that was a mistake. The history keeps it',
  method: 'DELETE',
  path: '/lines/{serviceLineNumber}/assignments/{assignmentId}',
  permission: 'billing:manage',
  input: ofAssignment,
  output: z.object({}),
  topics: ['lines', 'clients', 'history'],
});

export const listAssignableUsers = defineOperation({
  id: 'listAssignableUsers',
  summary: 'Users with the client role who are not assigned to this client',
  method: 'GET',
  path: '/clients/{clientId}/assignable-users',
  permission: 'clients:read',
  isForUsersOnly: true,
  input: ofClient.extend(pageInput(10)),
  output: pageOutput(clientUserSchema),
  topics: ['users'],
});

const ofClientUser = ofClient.extend({ userId: z.string().min(1).max(128) });

export const assignUser = defineOperation({
  id: 'assignUser',
  summary: "Let a client user see a client's lines",
  method: 'POST',
  path: '/clients/{clientId}/users',
  permission: 'clients:manage',
  isForUsersOnly: true,
  input: ofClientUser.extend({ level: levelSchema.default('operator') }),
  output: z.object({}),
  topics: ['users', 'clients'],
});

export const unassignUser = defineOperation({
  id: 'unassignUser',
  summary: "End a user's access to a client's lines",
  method: 'DELETE',
  path: '/clients/{clientId}/users/{userId}',
  permission: 'clients:manage',
  isForUsersOnly: true,
  input: ofClientUser,
  output: z.object({}),
  topics: ['users', 'clients'],
});

export const clientOperations = [
  listClients,
  createClient,
  getClient,
  updateClient,
  deleteClient,
  listOwnClients,
  assignLines,
  unassignLine,
  listAssignments,
  correctAssignment,
  voidAssignment,
  listAssignableUsers,
  assignUser,
  unassignUser,
];
