import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { ownerIdSchema, ownerSchema } from '#shared/attention/contracts';
import { statusSchema } from '#shared/fleet/status';

export const audienceSchema = z.enum(['customers', 'staff']);

export const scopeSchema = z.enum(['area', 'everywhere']);
export type Scope = z.infer<typeof scopeSchema>;

const incidentSchema = z.object({
  incidentId: z.string(),
  title: z.string(),
  scope: scopeSchema,
  startedAt: z.string(),
  endedAt: z.string().nullable(),
  endedBy: z.string().nullable().describe('Who ended it, if it did not end by itself. Staff only'),
  lineCount: z.int().describe("Of the caller's own lines, like every figure here"),
  downCount: z.int().nullable().describe('Null once it has ended'),
  owner: ownerSchema.nullable().describe('For staff only'),
  updates: z
    .array(
      z.object({
        updateId: z.string(),
        at: z.string(),
        text: z.string(),
        audience: audienceSchema,
        clientName: z.string().nullable().describe('Set where it is for one client alone'),
        by: z.string().nullable().describe('For staff only'),
      }),
    )
    .describe('Newest first. A customer gets only those that are meant for it'),
  acceptsUpdates: z.boolean().describe('Until a week after its end'),
});
export type IncidentView = z.infer<typeof incidentSchema>;

const incidentInput = z.object({ incidentId: z.string().min(1).max(100) });

export const listIncidents = defineOperation({
  id: 'listIncidents',
  summary: 'Lines that failed together, newest first',
  method: 'GET',
  path: '/incidents',
  permission: 'lines:read',
  input: z.object({
    ...pageInput(25),
    state: z.enum(['open', 'ended']).default('open').describe('`ended` goes back 90 days'),
    clientId: z.string().max(100).optional().describe("Counts only this client's lines"),
  }),
  output: pageOutput(incidentSchema),
  topics: ['alerts', 'clients'],
});

export const getIncident = defineOperation({
  id: 'getIncident',
  summary: 'An incident, with its updates and the places of its lines',
  method: 'GET',
  path: '/incidents/{incidentId}',
  permission: 'lines:read',
  input: incidentInput,
  output: incidentSchema.extend({
    clients: z
      .array(z.object({ clientId: z.string(), name: z.string(), lineCount: z.int() }))
      .describe('Those with lines in it, by name'),
    markers: z
      .array(
        z.object({
          serviceLineNumber: z.string(),
          status: statusSchema,
          latitude: z.number(),
          longitude: z.number(),
        }),
      )
      .describe('An even sample of at most 2,000 of its lines, as they are now'),
  }),
  topics: ['alerts', 'clients'],
});
export type IncidentDetail = z.infer<typeof getIncident.output>;

const incidentLineSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  status: statusSchema,
  failedAt: z.string(),
});
export type IncidentLine = z.infer<typeof incidentLineSchema>;

export const listIncidentLines = defineOperation({
  id: 'listIncidentLines',
  summary: "An incident's lines, those that are not online first",
  method: 'GET',
  path: '/incidents/{incidentId}/lines',
  permission: 'lines:read',
  input: incidentInput.extend(pageInput(25)),
  output: pageOutput(incidentLineSchema),
  topics: ['alerts', 'clients'],
});

export const assignIncident = defineOperation({
  id: 'assignIncident',
  summary: 'Give an incident an owner, or none',
  method: 'PUT',
  path: '/incidents/{incidentId}/owner',
  permission: 'fleet:manage',
  input: incidentInput.extend({ ownerId: ownerIdSchema }),
  output: z.object({}),
  topics: ['alerts'],
});

export const postIncidentUpdate = defineOperation({
  id: 'postIncidentUpdate',
  summary: 'Say how an incident stands, to its customers, to one of them or to staff alone',
  method: 'POST',
  path: '/incidents/{incidentId}/updates',
  permission: 'fleet:manage',
  input: incidentInput.extend({
    requestId: z.string().min(1).max(100).describe('A repeat posts nothing more'),
    text: z.string('Write an update').trim().min(1, 'Write an update').max(500),
    audience: z.enum(audienceSchema.options, 'Choose who sees it'),
    clientId: z.string().min(1).max(100).optional().describe('Narrows `customers` to one client'),
  }),
  output: z.object({}),
  topics: ['alerts'],
});

export const endIncident = defineOperation({
  id: 'endIncident',
  summary: 'End an incident. Lines that are still down are then reported one by one',
  method: 'POST',
  path: '/incidents/{incidentId}/end',
  permission: 'fleet:manage',
  input: incidentInput,
  output: z.object({}),
  topics: ['alerts'],
});

export const incidentOperations = [
  listIncidents,
  getIncident,
  listIncidentLines,
  assignIncident,
  postIncidentUpdate,
  endIncident,
];
