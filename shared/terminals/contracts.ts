import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput, searchSchema } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { INVALID_DEVICE, looksLikeDevice, MAX_KITS_PER_BATCH, splitDevices } from './devices';

export const kitSchema = z.object({
  terminalId: z.string(),
  kitSerial: z.string().nullable(),
  dishSerial: z.string().nullable(),
});
export type Kit = z.infer<typeof kitSchema>;

const subscriptionSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  active: z.boolean(),
  terminals: z.array(kitSchema),
  isSuspended: z.boolean(),
  partialRemovals: z.array(kitSchema).describe('Terminals whose removal has begun and not ended'),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

export const listSubscriptions = defineOperation({
  id: 'listSubscriptions',
  summary: 'Service lines with their terminals, by number',
  method: 'GET',
  path: '/subscriptions',
  permission: 'service:read',
  input: z.object({ ...pageInput(25), withoutTerminals: z.boolean().default(false) }),
  output: pageOutput(subscriptionSchema),
  topics: ['lines', 'terminals', 'clients'],
});

const candidateSchema = kitSchema.extend({
  waitMs: z.number().describe('How long until it may be added again'),
});
export type Candidate = z.infer<typeof candidateSchema>;

export const listSpareTerminals = defineOperation({
  id: 'listSpareTerminals',
  summary: "Up to 100 terminals of the line's account that are on no line, read from Starlink",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/spare-terminals',
  permission: 'service:read',
  input: z.object({ serviceLineNumber: lineNumberSchema, search: searchSchema }),
  output: z.object({
    items: z.array(candidateSchema),
    hasMore: z.boolean().describe('Search to reach the rest'),
  }),
  topics: ['terminals'],
});

export const listRemovedTerminals = defineOperation({
  id: 'listRemovedTerminals',
  summary: 'The last 10 terminals that were removed from this line and are on no line now',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/removed-terminals',
  permission: 'service:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: z.object({ items: z.array(candidateSchema.extend({ removedAt: z.string() })) }),
  topics: ['terminals'],
});

const DEVICE_REQUIRED = 'Please enter a Terminal ID or Kit Serial Number';
export const TERMINAL_REQUIRED = 'Please select a terminal to remove';

export const deviceSchema = z
  .string(DEVICE_REQUIRED)
  .trim()
  .min(1, { error: DEVICE_REQUIRED, abort: true })
  .refine(looksLikeDevice, INVALID_DEVICE);

const reason = z.string().trim().max(500, 'Reason must be 500 characters or less').default('');

export const addTerminal = defineOperation({
  id: 'addTerminal',
  summary: 'Put a terminal on a line, adding it to the account first if need be',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/terminals',
  permission: 'terminals:manage',
  input: z.object({ serviceLineNumber: lineNumberSchema, device: deviceSchema, reason }),
  output: kitSchema,
  status: 201,
  topics: ['terminals', 'lines', 'history'],
});

export const removeTerminal = defineOperation({
  id: 'removeTerminal',
  summary: 'Take a terminal off a line, or finish a partial removal. The line is still billed',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/terminal-removals',
  permission: 'terminals:manage',
  input: z.object({
    serviceLineNumber: lineNumberSchema,
    terminalId: z.string(TERMINAL_REQUIRED).trim().min(1, TERMINAL_REQUIRED).max(64),
    reason,
  }),
  output: z.object({
    status: z.enum(['removed', 'partially_removed']),
    problem: z.string().nullable().describe('Why the removal is partial'),
  }),
  topics: ['terminals', 'lines', 'history'],
});

export const additionStatusSchema = z.enum(['pending', 'processing', 'completed', 'failed']);
export type AdditionStatus = z.infer<typeof additionStatusSchema>;

export const additionSchema = z.object({
  additionId: z.string(),
  accountNumber: z.string(),
  device: z.string().describe('As it was entered'),
  status: additionStatusSchema,
  initiatedBy: z.object({ userId: z.string(), name: z.string(), email: z.string() }),
  createdAt: z.string(),
  completedAt: z.string().nullable(),
  error: z.string().nullable(),
  sentDeviceId: z.string().nullable().describe('What Starlink was asked to add, if it was asked'),
  starlinkStatus: z.int().nullable().describe("The HTTP status of Starlink's refusal"),
  terminal: kitSchema.nullable(),
});
export type Addition = z.infer<typeof additionSchema>;

export function isFinished({ status }: Addition): boolean {
  return status === 'completed' || status === 'failed';
}

const KITS_REQUIRED = 'Please enter at least one Terminal ID';
const TOO_MANY_KITS = 'Please limit to 20 devices per batch';

export const kitsSchema = z
  .string(KITS_REQUIRED)
  .max(5000, { error: TOO_MANY_KITS, abort: true })
  .refine((text) => splitDevices(text).length > 0, KITS_REQUIRED)
  .refine((text) => splitDevices(text).length <= MAX_KITS_PER_BATCH, TOO_MANY_KITS)
  .describe('Terminal ids and kit serials, between commas, semicolons, spaces or line ends');

const batchSchema = z.object({ batchId: z.string(), items: z.array(additionSchema) });

export const addKits = defineOperation({
  id: 'addKits',
  summary: 'Start adding up to 20 kits to a Starlink account. It starts no service',
  method: 'POST',
  path: '/kit-batches',
  permission: 'configs:manage',
  input: z.object({
    kits: kitsSchema,
    requestId: z.string().min(1).max(128).optional().describe('A repeat gives the same batch'),
    accountNumber: accountNumberSchema.optional().describe('Required with several accounts'),
  }),
  output: batchSchema,
  status: 202,
  topics: ['terminals'],
});

export const getKitBatch = defineOperation({
  id: 'getKitBatch',
  summary: 'The result so far for each kit of a batch',
  method: 'GET',
  path: '/kit-batches/{batchId}',
  permission: 'configs:read',
  input: z.object({ batchId: z.string().min(1).max(64) }),
  output: batchSchema,
  topics: ['terminals'],
});

export const listKitAdditions = defineOperation({
  id: 'listKitAdditions',
  summary: 'Every attempt to add a kit, newest first',
  method: 'GET',
  path: '/kit-additions',
  permission: 'configs:read',
  input: z
    .object({ ...pageInput(25), status: additionStatusSchema.optional() })
    .omit({ search: true }),
  output: pageOutput(additionSchema).extend({ counts: z.record(additionStatusSchema, z.int()) }),
  topics: ['terminals'],
});

export const terminalOperations = [
  listSubscriptions,
  listSpareTerminals,
  listRemovedTerminals,
  addTerminal,
  removeTerminal,
  addKits,
  getKitBatch,
  listKitAdditions,
];
