import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { shownSchema } from '#shared/line-commands/plan';
import { kitSchema } from '#shared/terminals/contracts';
import {
  checkPin,
  correctableFields,
  requestIdSchema,
  requestMessageSchema,
  requestTypeSchema,
  sentMessageSchema,
} from './messages';
import { STEP_LABELS, type StepName } from './workflows';

const text = z.string().nullable();

export const requestStatusSchema = z.enum([
  'pending',
  'processing',
  'completed',
  'failed',
  'cancelled',
]);
export type RequestStatus = z.infer<typeof requestStatusSchema>;

export const stepNameSchema = z.enum(
  Object.keys(STEP_LABELS).filter((name): name is StepName => name in STEP_LABELS),
);

export const stepSchema = z.object({
  name: stepNameSchema,
  status: z.enum(['not_started', 'in_progress', 'completed', 'failed']),
  startedAt: text,
  completedAt: text,
  /** Why it failed, or, while it is in progress, why it is waiting to try again. */
  error: text,
  note: text,
  duplicationWarning: z
    .object({
      nickname: z.string(),
      duplicateCount: z.int(),
      duplicateServiceLines: z.array(z.string()),
    })
    .nullable(),
});
export type Step = z.infer<typeof stepSchema>;

const namesSchema = z.object({
  lineName: text,
  clientName: text.describe(
    'Of the client that had the line, or was to get it, when it was asked for',
  ),
  productId: text.describe('The product that it orders'),
  productName: text,
  kits: z.array(kitSchema).describe('Those that a release frees. Empty for other requests'),
});
export type RequestNames = z.infer<typeof namesSchema>;

const summarySchema = namesSchema.extend({
  requestId: z.string(),
  type: requestTypeSchema,
  status: requestStatusSchema,
  awaitingApproval: z.boolean(),
  priority: z.int(),
  accountNumber: z.string(),
  /** As sent, with its defaults and any corrections. */
  request: requestMessageSchema,
  serviceLineNumber: text,
  error: text,
  createdAt: z.string(),
  createdBy: z.string(),
  processedAt: text,
  scheduledFor: text.describe('The go-live time of a request that has not started'),
});
export type RequestSummary = z.infer<typeof summarySchema>;

export const correctionsSchema = z.object(correctableFields).partial().superRefine(checkPin);
export type Corrections = z.infer<typeof correctionsSchema>;

const detailSchema = summarySchema.extend({
  steps: z.array(stepSchema),
  /** Whether an activation has opened a line. `unknown`: Starlink was asked and did not answer. */
  billedLine: z.enum(['none', 'unknown', 'exists']),
  orderUnconfirmed: z.boolean(),
  correctable: z.array(z.string()),
  likelyPin: z
    .object({ latitude: z.number(), longitude: z.number() })
    .nullable()
    .describe('The mirrored or swapped pin that fits the address, if that stopped the request'),
  /** Null until the request has ended. */
  result: z
    .object({
      summary: z.string(),
      totalSteps: z.int(),
      completedSteps: z.int(),
      failedSteps: z.int(),
      durationMs: z.number().nullable(),
      serviceLineNumber: text,
      userTerminalId: text,
      addressReferenceId: text,
      kitSerials: z.array(z.string()),
    })
    .nullable(),
});
export type RequestDetail = z.infer<typeof detailSchema>;

const byId = z.object({ requestId: requestIdSchema });

const { search, page, limit } = pageInput(10);

export const submitRequest = defineOperation({
  id: 'submitRequest',
  summary: 'Store a request, as the intake queue does. A repeat answers with the stored one',
  method: 'POST',
  path: '/requests',
  permission: 'requests:manage',
  input: sentMessageSchema,
  output: detailSchema,
  status: 202,
  topics: ['requests'],
});

export const getRequest = defineOperation({
  id: 'getRequest',
  summary: "A request's status, steps and result",
  method: 'GET',
  path: '/requests/{requestId}',
  permission: 'requests:read',
  input: byId,
  output: detailSchema,
  topics: ['requests'],
});

export const listRequests = defineOperation({
  id: 'listRequests',
  summary: 'Requests of one type, newest first, with the count of each status',
  method: 'GET',
  path: '/requests',
  permission: 'requests:read',
  input: z.object({
    type: requestTypeSchema,
    status: requestStatusSchema.optional(),
    search: search.describe('Words, each part of an id, name, address, product or reason'),
    page,
    limit,
  }),
  output: pageOutput(summarySchema).extend({
    counts: z.record(requestStatusSchema, z.int()),
    rejectedMessages: z.int(),
    isSearchPartial: z
      .boolean()
      .describe('Some were not indexed yet, and matched by whole ids only'),
  }),
  topics: ['requests'],
});

/** The statuses of a request that has yet to be completed or cancelled. */
export const WAITING: RequestStatus[] = ['pending', 'processing', 'failed'];

export const orderFilterSchema = z.enum(['waiting', 'all', ...requestStatusSchema.options]);

export const listOrders = defineOperation({
  id: 'listOrders',
  summary: 'Requests of every type, newest first, with the count of each status',
  method: 'GET',
  path: '/orders',
  permission: 'requests:read',
  input: z.object({
    ...pageInput(20),
    show: orderFilterSchema.default('waiting').describe('`waiting`: pending, processing or failed'),
  }),
  output: listRequests.output,
  topics: ['requests'],
});

export const listRequestsNeedingAdmin = defineOperation({
  id: 'listRequestsNeedingAdmin',
  summary: 'Every request that has failed or is waiting for approval',
  method: 'GET',
  path: '/requests-needing-admin',
  permission: 'requests:read',
  input: z.object({}),
  output: z.object({ failed: z.array(summarySchema), awaitingApproval: z.array(summarySchema) }),
  topics: ['requests'],
});

export const rejectedMessageSchema = z.object({
  messageId: z.string(),
  requestId: text,
  reason: z.string(),
  /** Cut to the largest size that a request may have. */
  body: z.string(),
  bytes: z.int(),
  sentAt: z.string(),
});
export type RejectedMessage = z.infer<typeof rejectedMessageSchema>;

export const listRejectedMessages = defineOperation({
  id: 'listRejectedMessages',
  summary: 'Queue messages that were not valid requests, newest first',
  method: 'GET',
  path: '/rejected-messages',
  permission: 'requests:read',
  input: z.object({ page, limit: z.int().min(1).max(50).default(10) }),
  output: pageOutput(rejectedMessageSchema),
  topics: ['requests'],
});

export const approveRequest = defineOperation({
  id: 'approveRequest',
  summary: 'Let a kit release start',
  method: 'POST',
  path: '/requests/{requestId}/approve',
  permission: 'requests:manage',
  input: byId.extend({
    kits: shownSchema.shape.kits.describe('Those that the approver was shown'),
  }),
  output: detailSchema,
  topics: ['requests'],
});

export const cancelRequest = defineOperation({
  id: 'cancelRequest',
  summary: 'Cancel a pending or failed request',
  method: 'POST',
  path: '/requests/{requestId}/cancel',
  permission: 'requests:manage',
  input: byId.extend({
    endLine: z.boolean().optional().describe('Required once an activation has opened a line'),
  }),
  output: detailSchema,
  topics: ['requests', 'lines'],
});

export const resumeRequest = defineOperation({
  id: 'resumeRequest',
  summary: 'Run a failed request again, skipping the steps that still hold',
  method: 'POST',
  path: '/requests/{requestId}/resume',
  permission: 'requests:manage',
  input: byId.extend({
    corrections: correctionsSchema.default({}),
    orderAgain: z
      .boolean()
      .default(false)
      .describe('The admin has seen at Starlink that an unconfirmed order was not taken'),
    keepPin: z
      .boolean()
      .default(false)
      .describe('The pin is right, though another fits the address'),
  }),
  output: detailSchema,
  topics: ['requests'],
});

export const geocodeAddress = defineOperation({
  id: 'geocodeAddress',
  summary: 'Where an address is, for an admin to confirm or correct',
  method: 'POST',
  path: '/geocode',
  permission: 'requests:manage',
  input: z.object({ address: correctableFields.address }),
  output: z.object({
    match: z
      .object({
        label: z.string(),
        latitude: z.number(),
        longitude: z.number(),
        isStrong: z.boolean(),
      })
      .nullable(),
  }),
  topics: [],
});

export const requestOperations = [
  submitRequest,
  getRequest,
  listRequests,
  listOrders,
  listRequestsNeedingAdmin,
  listRejectedMessages,
  approveRequest,
  cancelRequest,
  resumeRequest,
  geocodeAddress,
];
