import * as z from 'zod';
import { USAGE_JOB, USAGE_TICK_MINUTES } from '#shared/usage/schedule';

interface JobDeclaration {
  /** There is one open run for each Starlink account, or one for the whole portal. */
  scope: 'account' | 'portal';
  payload: z.ZodType;
  /** `forNewAccounts` also starts it as soon as a new account's first fleet sync has ended. */
  schedule?: { everyMinutes: number; forNewAccounts?: boolean };
}

const none = z.null().default(null);

/** A job's name and payload are stored while it waits, so a release must still read the last one's. */
const DECLARATIONS = {
  'fleet-sync': { scope: 'account', payload: none, schedule: { everyMinutes: 15 } },
  /** The payload is the ids of terminals that no sync has seen. */
  'device-lookup': { scope: 'account', payload: z.array(z.string()) },
  // Most runs find no finished hour. An hourly schedule could fire just before one finishes, and
  // charts would then read two hours of blocks.
  'telemetry-roll-up': { scope: 'account', payload: none, schedule: { everyMinutes: 5 } },
  'router-config-sync': {
    scope: 'account',
    payload: none,
    schedule: { everyMinutes: 60, forNewAccounts: true },
  },
  [USAGE_JOB]: {
    scope: 'account',
    payload: none,
    schedule: { everyMinutes: USAGE_TICK_MINUTES, forNewAccounts: true },
  },
  /** Fetches the usage of lines near their rule's threshold, and lets the rules act. */
  'data-rule-watch': { scope: 'account', payload: none, schedule: { everyMinutes: 5 } },
  /** Lets rules act on lines whose usage someone has just refreshed. */
  'data-rule-check': { scope: 'account', payload: none },
  /** Asked for with each message. The schedule tries again what could not be sent. */
  'ask-mail': { scope: 'portal', payload: none, schedule: { everyMinutes: 15 } },
  'plan-advice': { scope: 'account', payload: none, schedule: { everyMinutes: 1440 } },
  'product-sync': {
    scope: 'account',
    payload: none,
    schedule: { everyMinutes: 60, forNewAccounts: true },
  },
  'pool-sync': {
    scope: 'account',
    payload: none,
    schedule: { everyMinutes: 60, forNewAccounts: true },
  },
  // Not for new accounts: until their usage has been read, nothing on an invoice would match.
  'starlink-invoice-sync': { scope: 'account', payload: none, schedule: { everyMinutes: 360 } },
  'removal-clean-up': { scope: 'account', payload: none, schedule: { everyMinutes: 5 } },
  reminders: { scope: 'portal', payload: none, schedule: { everyMinutes: 60 } },
  'service-reports': { scope: 'portal', payload: none, schedule: { everyMinutes: 360 } },
  suspensions: { scope: 'portal', payload: none, schedule: { everyMinutes: 5 } },
  'kit-adoption': { scope: 'account', payload: none, schedule: { everyMinutes: 15 } },
  /** Files requests where a search can read them all at once. */
  'request-directory': { scope: 'portal', payload: none, schedule: { everyMinutes: 15 } },
  /** Works through every open batch. */
  batches: { scope: 'portal', payload: none },
  /** A client's statement spans Starlink accounts. */
  statements: {
    scope: 'portal',
    payload: z.object({
      runId: z.string(),
      month: z.string(),
      finalise: z.boolean(),
      acceptedFlags: z.string().optional(),
      actor: z.object({
        userId: z.string().nullable(),
        keyId: z.string().optional(),
        name: z.string(),
      }),
    }),
  },
} satisfies Record<string, JobDeclaration>;

export type JobKind = keyof typeof DECLARATIONS;
export type JobPayload<Kind extends JobKind> = z.output<(typeof DECLARATIONS)[Kind]['payload']>;

export type AccountJobKind = {
  [Kind in JobKind]: (typeof DECLARATIONS)[Kind]['scope'] extends 'account' ? Kind : never;
}[JobKind];

export const JOBS: {
  [Kind in JobKind]: JobDeclaration & { payload: z.ZodType<JobPayload<Kind>> };
} = DECLARATIONS;

function isJobKind(name: string): name is JobKind {
  return Object.hasOwn(DECLARATIONS, name);
}

export const JOB_KINDS = Object.keys(DECLARATIONS).filter(isJobKind);
