import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { deviceSchema, kitSchema } from '#shared/terminals/contracts';
import { kitStateSchema, shelfStateSchema } from './kit-state';

const terminalId = z.string().trim().min(1, 'Choose a kit').max(64);
const note = z.string().trim().max(500, 'Write 500 characters or less').default('');
const topics = ['terminals', 'lines'] as const;

const stockKitSchema = kitSchema.extend({
  accountNumber: z.string(),
  state: kitStateSchema,
  serviceLineNumber: z.string().nullable(),
  place: z.string().describe("A fitted kit's is its line's name"),
  ownerId: z.string().nullable().describe('The client that owns it or that it is kept for'),
  ownerName: z.string().nullable(),
  version: z.int(),
});
export type StockKit = z.infer<typeof stockKitSchema>;

export const listKits = defineOperation({
  id: 'listKits',
  summary: 'Every kit, fitted or not. Those on no line are read from Starlink',
  method: 'GET',
  path: '/kits',
  permission: 'service:read',
  input: z.object({ ...pageInput(25), state: kitStateSchema.optional() }),
  output: pageOutput(stockKitSchema).extend({
    counts: z.record(kitStateSchema, z.int()),
    problems: z.array(z.string()).describe('Accounts whose spare kits could not be read'),
  }),
  topics,
});

export const kitEventSchema = z.object({ at: z.string(), by: z.string(), text: z.string() });

export const getKitHistory = defineOperation({
  id: 'getKitHistory',
  summary: "A kit's stays on lines and its last 200 changes in stock, newest first",
  method: 'GET',
  path: '/kits/{terminalId}/history',
  permission: 'service:read',
  input: z.object({ terminalId }),
  output: z.object({ items: z.array(kitEventSchema) }),
  topics,
});

export const updateKit = defineOperation({
  id: 'updateKit',
  summary: "Set a kit's state, place and owner. Of a fitted kit, only the owner shows",
  method: 'PUT',
  path: '/kits/{terminalId}',
  permission: 'terminals:manage',
  input: z.object({
    terminalId,
    version: z.int().min(0).describe('As listed. A kit that has changed since gets 409'),
    state: shelfStateSchema,
    place: z.string().trim().max(100, 'Place must be 100 characters or less').default(''),
    ownerId: clientIdSchema.optional().describe('Left out for a kit of your own'),
    note,
  }),
  output: z.object({ version: z.int() }),
  topics,
});

export const replacementSchema = z.object({
  oldKit: kitSchema,
  newKit: kitSchema,
  oldKitState: shelfStateSchema.exclude(['reserved']),
  problem: z.string().nullable().describe('Why it stopped'),
});
export type Replacement = z.infer<typeof replacementSchema>;

const replacementPath = '/lines/{serviceLineNumber}/dish-replacement';
const ofLine = z.object({ serviceLineNumber: lineNumberSchema });

export const getDishReplacement = defineOperation({
  id: 'getDishReplacement',
  summary: "The line's unfinished dish replacement, if it has one",
  method: 'GET',
  path: replacementPath,
  permission: 'service:read',
  input: ofLine,
  output: z.object({ unfinished: replacementSchema.nullable() }),
  topics,
});

export const replaceDish = defineOperation({
  id: 'replaceDish',
  summary: 'Swap a kit, carry its WiFi over and mark it. A repeat finishes what is left',
  method: 'POST',
  path: replacementPath,
  permission: 'terminals:manage',
  input: ofLine.extend({
    terminalId,
    device: deviceSchema,
    oldKitState: replacementSchema.shape.oldKitState,
    reason: note,
  }),
  output: z.object({ newKit: kitSchema }),
  topics: [...topics, 'history', 'routers'],
});

export const dropDishReplacement = defineOperation({
  id: 'dropDishReplacement',
  summary: 'Leave an unfinished replacement as it stands. Nothing is undone',
  method: 'DELETE',
  path: replacementPath,
  permission: 'terminals:manage',
  input: ofLine,
  output: z.object({}),
  topics,
});

export const stockOperations = [
  listKits,
  getKitHistory,
  updateKit,
  getDishReplacement,
  replaceDish,
  dropDishReplacement,
];
