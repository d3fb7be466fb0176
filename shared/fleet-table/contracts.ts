import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { lineDetailsSchema, tagsSchema } from '#shared/fleet/line-details';
import { fleetQuerySchema, fleetRowSchema } from './query';

export const listFleetRows = defineOperation({
  id: 'listFleetRows',
  summary: "The caller's lines with their plan, usage, uptime and details, filtered and sorted",
  method: 'GET',
  path: '/fleet-table',
  permission: 'lines:read',
  input: fleetQuerySchema.extend(pageInput(50)),
  output: pageOutput(fleetRowSchema),
  topics: ['lines', 'clients', 'status', 'usage'],
});

export const listMatchingLines = defineOperation({
  id: 'listMatchingLines',
  summary: 'The number of every line that passes the filters, as a batch takes them',
  method: 'GET',
  path: '/fleet-table/line-numbers',
  permission: 'fleet:read',
  input: fleetQuerySchema,
  output: z.object({ serviceLineNumbers: z.array(z.string()) }),
  topics: [],
});

const name = z.string().trim().min(1, 'Name the view').max(60, 'At most 60 characters');
const query = z.string().max(2000, 'This view has too many filters to be saved');
export const savedViewSchema = z.object({
  name,
  query: query.describe("The table's columns, filters and order, as in the page's address"),
});
export type SavedView = z.infer<typeof savedViewSchema>;
const savedViews = z.object({ items: z.array(savedViewSchema) });

export const listFleetViews = defineOperation({
  id: 'listFleetViews',
  summary: "The caller's saved views of the fleet table",
  method: 'GET',
  path: '/fleet-table/views',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({}),
  output: savedViews,
  topics: ['views'],
});

export const saveFleetView = defineOperation({
  id: 'saveFleetView',
  summary: 'Save a view for the caller, in place of any with that name',
  method: 'PUT',
  path: '/fleet-table/views',
  permission: 'self:use',
  isForUsersOnly: true,
  input: savedViewSchema,
  output: savedViews,
  topics: ['views'],
});

export const deleteFleetView = defineOperation({
  id: 'deleteFleetView',
  summary: "Delete one of the caller's saved views",
  method: 'DELETE',
  path: '/fleet-table/views',
  permission: 'self:use',
  isForUsersOnly: true,
  input: z.object({ name }),
  output: savedViews,
  topics: ['views'],
});

export const getLineDetails = defineOperation({
  id: 'getLineDetails',
  summary: "A line's tags, cost centre, site contact and external id",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/details',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: lineDetailsSchema,
  topics: ['lines'],
});

export const updateLineDetails = defineOperation({
  id: 'updateLineDetails',
  summary: "Change a line's details. Those left out stay, and blank ones are cleared",
  method: 'PATCH',
  path: '/lines/{serviceLineNumber}/details',
  permission: 'fleet:manage',
  input: lineDetailsSchema.partial().extend({
    serviceLineNumber: lineNumberSchema,
    addTags: tagsSchema.optional(),
    removeTags: tagsSchema.optional(),
    clientId: z.string().max(64).nullish().describe("Refused unless this is the line's client"),
  }),
  output: lineDetailsSchema,
  topics: ['lines'],
});

export const updateSite = defineOperation({
  id: 'updateSite',
  summary: "As updateLineDetails, for a client's manager. The external id is the reseller's",
  method: 'PATCH',
  path: '/lines/{serviceLineNumber}/site',
  permission: 'sites:manage',
  input: updateLineDetails.input.omit({ externalId: true }).strict(),
  output: lineDetailsSchema,
  topics: ['lines'],
});

export const fleetTableOperations = [
  listFleetRows,
  listMatchingLines,
  listFleetViews,
  saveFleetView,
  deleteFleetView,
  getLineDetails,
  updateLineDetails,
  updateSite,
];
