import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';

export const TRACK_DAYS = 30;

export const mobilitySchema = z
  .enum(['automatic', 'fixed', 'moving'])
  .describe('What staff say the line is. `automatic` goes by how its dish has travelled');
export type Mobility = z.infer<typeof mobilitySchema>;

const cellFields = {
  cell: z.string().describe('An H3 cell of resolution 5, about 250 km²'),
  latitude: z.number().describe("Of the cell's centre, which can be 10 km from the dish"),
  longitude: z.number(),
};

const positionSchema = z.object({
  ...cellFields,
  terminalId: z.string(),
  reportedAt: z.string(),
  kmFromAddress: z.int().nullable().describe('Null where the address has no coordinates'),
});
export type Position = z.infer<typeof positionSchema>;

const linePositionSchema = z.object({
  mobility: mobilitySchema,
  isMoving: z.boolean().describe('It is on a vessel or vehicle, whether under way or not'),
  isAway: z.boolean().describe('It is fixed, and last reported far from its address'),
  position: positionSchema.nullable(),
});

const ofLine = z.object({ serviceLineNumber: lineNumberSchema });

export const getLinePosition = defineOperation({
  id: 'getLinePosition',
  summary: "Roughly where a line's dish last reported",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/position',
  permission: 'lines:read',
  input: ofLine,
  output: linePositionSchema,
  topics: ['lines'],
});

const trackPointSchema = z.object({
  ...cellFields,
  at: z.string().describe('When the dish first reported from the cell'),
});
export type TrackPoint = z.infer<typeof trackPointSchema>;

export const getLineTrack = defineOperation({
  id: 'getLineTrack',
  summary: "The cells that a line's dish entered in the last 30 days, oldest first",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/track',
  permission: 'lines:read',
  input: ofLine,
  output: z.object({ points: z.array(trackPointSchema).describe('Thinned evenly to 2,000') }),
  topics: ['lines'],
});

export const setLineMobility = defineOperation({
  id: 'setLineMobility',
  summary:
    'Say that a line is a fixed site, or a vessel or vehicle. It lasts while its client does',
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/mobility',
  permission: 'fleet:manage',
  input: ofLine.extend({ mobility: mobilitySchema }),
  output: z.object({}),
  topics: ['lines', 'alerts'],
});

export const positionOperations = [getLinePosition, getLineTrack, setLineMobility];
