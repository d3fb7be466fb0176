import * as z from 'zod';
import { storedDowntimeSchema } from '#shared/downtime/contracts';
import { kitSchema } from '#shared/terminals/contracts';
import { lineDetailsSchema } from '#shared/fleet/line-details';
import { mobilitySchema } from '#shared/positions/contracts';

const text = z.string().nullable();

const routerSchema = z.object({ routerId: z.string(), nickname: text, configId: text });

const terminalSchema = z.object({
  terminalId: z.string(),
  nickname: text,
  kitSerial: text,
  dishSerial: text,
  routers: z.array(routerSchema),
});
export type Terminal = z.infer<typeof terminalSchema>;

/** A device's stay on a line, in epoch milliseconds. Its position in `links` is its slot. */
const linkSchema = z.object({
  /** Normalised. */
  deviceId: z.string(),
  kind: z.enum(['terminal', 'router']),
  from: z.number(),
  to: z.number().nullable(),
});
export type DeviceLink = z.infer<typeof linkSchema>;

/** A client's time with a line; `to` is excluded. */
const assignmentSchema = z.object({
  assignmentId: z.string(),
  clientId: z.string(),
  from: z.string(),
  to: text,
});

/** Set from before a line is cut for non-payment until its service is back. */
const suspensionSchema = z.object({
  caseId: z.string(),
  /** Who owed, which need not be who has the line. */
  clientId: z.string(),
  at: z.number(),
  /** What a restore gives back. */
  kits: z.array(kitSchema),
  wasOptedIn: z.boolean(),
  isRestoring: z.boolean(),
  /** Why the last attempt to restore it failed. */
  problem: text,
});
export type Suspension = z.infer<typeof suspensionSchema>;

export const lineSchema = z.object({
  serviceLineNumber: z.string(),
  accountNumber: z.string(),
  /** Permanent, and unique in the account. It places the line in shards and telemetry blocks. */
  index: z.int(),
  version: z.int(),
  /** When Starlink was asked for the facts below, so that an older listing cannot undo them. */
  observedAt: z.number(),
  nickname: text,
  active: z.boolean(),
  productId: text,
  delayedProductId: text,
  optInProductId: text,
  publicIp: z.boolean(),
  startDate: text,
  endDate: text,
  /** Each time from an end of service to a resume, which erases `endDate`. Epoch milliseconds. */
  pauses: z.array(z.object({ from: z.number(), to: z.number() })),
  addressReferenceId: text,
  address: text,
  latitude: z.number().nullable(),
  longitude: z.number().nullable(),
  terminals: z.array(terminalSchema),
  /** Never reordered: telemetry is stored by slot, so a moved dish leaves its history behind. */
  links: z.array(linkSchema),
  clientId: text,
  /** Oldest first. The last is open while `clientId` is set. */
  assignments: z.array(assignmentSchema),
  /** Who may know its WiFi from a voided assignment. The last two show if any is another client. */
  voidedClientIds: z.array(z.string()).optional(),
  suspension: suspensionSchema.nullish(),
  /** Why no rule may cut it, such as "Clinic". */
  protectedAs: text.optional(),
  /** When it may be off. Read it with `lambdas/downtime/expected.ts`. */
  downtime: storedDowntimeSchema.optional(),
  /** What staff said that it is, and when. Read it with `mobilityOf`. */
  mobility: z.object({ kind: mobilitySchema, at: z.number() }).optional(),
  /** Read them with `detailsOf`, which leaves out an earlier client's. */
  details: lineDetailsSchema.optional(),
  /** Whose site the details describe. Null until the line has a client. */
  detailsClientId: text.optional(),
});
export type Line = z.infer<typeof lineSchema>;
