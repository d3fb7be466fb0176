import pMap from 'p-map';
import * as z from 'zod';
import { conflict, notFound } from '#shared/api/errors';
import { ownerSchema } from '#shared/attention/contracts';
import { audienceSchema, scopeSchema } from '#shared/incidents/contracts';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { chunks } from '../platform/chunks';
import { commit, type Write } from '../platform/dynamo';
import { defineEntity, type Change } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW } from '../platform/tables';

const KEPT_FOR = 400 * DAY;
const LINES_PER_PART = 5000;

/** From its end. It is then filed with the past ones. */
export const CHANGEABLE_FOR = 7 * DAY;

const updateSchema = z.object({
  updateId: z.string(),
  at: z.number(),
  by: z.string(),
  text: z.string(),
  audience: audienceSchema,
  /** Set where it is for this one of the customers. */
  client: z.object({ clientId: z.string(), name: z.string() }).nullable(),
});
export type Update = z.infer<typeof updateSchema>;

/** Times are in epoch milliseconds. */
const incidentSchema = z.object({
  /** Begins with the day of its start, so that ids sort by time. */
  incidentId: z.string(),
  version: z.int(),
  scope: scopeSchema,
  place: z.string().nullable(),
  startedAt: z.number(),
  /** Since when nearly all of its lines have been back. */
  mostlyBackAt: z.number().nullable(),
  endedAt: z.number().nullable(),
  endedBy: z.string().nullable(),
  owner: ownerSchema.nullable(),
  /** Oldest first. */
  updates: z.array(updateSchema),
  /** How many items list its lines. They are only ever added to. */
  parts: z.int(),
});
export type Incident = z.infer<typeof incidentSchema>;

/** When each of an incident's lines failed, by its number. */
type Members = Map<string, number>;

export interface IncidentRecord {
  incident: Incident;
  members: Members;
}

const bound = '50 updates of 500 characters';

const current = defineEntity({
  name: 'Incident that is open, or ended in the last week',
  pk: 'INCIDENTS',
  sk: '{incidentId}',
  schema: incidentSchema,
  bound,
});

const past = defineEntity({
  name: 'Past incident',
  pk: 'PAST_INCIDENTS',
  sk: '{incidentId}',
  schema: incidentSchema,
  expiry: { after: '400 days from its start', at: ({ startedAt }) => startedAt + KEPT_FOR },
  bound,
});

const memberParts = defineEntity({
  name: 'Lines that joined an incident at one check',
  pk: 'INCIDENT#{incidentId}',
  sk: 'LINES#{part}',
  schema: z.object({ addedAt: z.number(), lines: bytesSchema }),
  expiry: { after: '400 days', at: ({ addedAt }) => addedAt + KEPT_FOR },
  bound: '5,000 lines, compressed',
});

const entriesSchema = z.array(z.tuple([z.string(), z.number()]));
const memberCache = new Cache<Members>(HOUR);

async function withMembers(incident: Incident): Promise<IncidentRecord> {
  const { incidentId, parts } = incident;
  const read = async () => {
    const stored = await memberParts.query({ incidentId });
    const entries = stored.flatMap(({ lines }) => unpackJson(lines, entriesSchema));
    // A line that joined twice keeps its later failure.
    return new Map(entries.sort((a, b) => a[1] - b[1]));
  };
  return { incident, members: await memberCache.get(incidentId, read, parts) };
}

const allWithMembers = (incidents: Incident[]) => pMap(incidents, withMembers, { concurrency: 8 });

export async function listCurrentIncidents(): Promise<IncidentRecord[]> {
  return allWithMembers(await current.query({}));
}

export async function listPastIncidents(startedFrom: number): Promise<IncidentRecord[]> {
  return allWithMembers(await past.query({}, { between: [toIso(startedFrom).slice(0, 10), '~'] }));
}

export async function findIncident(incidentId: string): Promise<IncidentRecord | null> {
  const incident = (await current.get({ incidentId })) ?? (await past.get({ incidentId }));
  return incident && withMembers(incident);
}

/** The incident with more lines, and the writes that must be committed with it. */
export function withLines(
  incident: Incident,
  added: [string, number][],
): Required<Pick<Change<Incident>, 'row' | 'writes'>> {
  const { incidentId, parts } = incident;
  const writes = chunks(added, LINES_PER_PART).map((lines, at) =>
    memberParts.toPut({
      incidentId,
      part: parts + at,
      addedAt: Date.now(),
      lines: packJson(lines),
    }),
  );
  return { row: { ...incident, parts: parts + writes.length }, writes };
}

export function insertIncident(incident: Incident, writes: Write[]): Promise<void> {
  return commit([current.toPut(incident, { condition: IS_NEW }), ...writes]);
}

export async function changeIncident(
  incidentId: string,
  change: (incident: Incident) => Change<Incident> | null,
): Promise<void> {
  if (await current.change({ incidentId }, (incident) => incident && change(incident))) return;
  if (!(await past.get({ incidentId }))) throw notFound('Incident');
  throw conflict('This incident ended over a week ago, and can no longer be changed');
}

export function archiveIncident(incident: Incident): Promise<void> {
  const { incidentId, version } = incident;
  const unchanged = { condition: '#version = :version', values: { version } };
  return commit([past.toPut(incident), current.toDelete({ incidentId }, unchanged)]);
}
