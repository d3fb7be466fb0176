import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';

export const clientIdSchema = z.string().min(1).max(64);

export const clientInputSchema = z.object({
  name: z.string('Client name is required').trim().min(1, 'Client name is required').max(200),
  contactEmail: z
    .string()
    .trim()
    .max(254)
    .regex(/^$|^[^\s@]+@[^\s@]+\.[^\s@]+$/, 'Invalid email format')
    .default(''),
  contactPhone: z
    .string()
    .trim()
    .max(40)
    .regex(/^$|^\+?[\d\s()-]+$/, 'Invalid phone format')
    .default(''),
  notes: z.string().max(2000).default(''),
});

export const clientSchema = z.object({
  clientId: z.string(),
  name: z.string(),
  contactEmail: z.string(),
  contactPhone: z.string(),
  notes: z.string(),
  createdAt: z.string(),
  createdBy: z.string(),
});
export type Client = z.infer<typeof clientSchema>;

export const listClients = defineOperation({
  id: 'listClients',
  summary: 'Clients by name, searched by name, e-mail and phone',
  method: 'GET',
  path: '/clients',
  permission: 'clients:manage',
  input: z.object(pageInput(25)),
  output: pageOutput(clientSchema),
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

export const assignLines = defineOperation({
  id: 'assignLines',
  summary: 'Assign unassigned lines to a client, with a result per line',
  method: 'POST',
  path: '/clients/{clientId}/lines',
  permission: 'clients:manage',
  input: z.object({
    clientId: clientIdSchema,
    serviceLineNumbers: z.array(lineNumberSchema).min(1).max(100),
    effectiveAt: z.iso.datetime({ offset: true }).optional().describe('Now, unless given'),
  }),
  output: z.object({
    results: z.array(z.object({ serviceLineNumber: z.string(), error: z.string().nullable() })),
  }),
  topics: ['lines', 'clients', 'history'],
});

export const clientOperations = [listClients, createClient, assignLines];
