import * as z from 'zod';
import { systemPrincipal } from '#shared/access/principal';
import { messageOf } from '#shared/api/errors';
import { examine, failure, ok, warning, type Finding, type Verdict } from '#shared/system/findings';
import { invoiceSchema } from '../starlink/billing-resources';
import { starlinkWith, type StarlinkClient } from '../starlink/client';
import { readCredentials } from '../starlink/credentials-store';
import { failedWith, isForbidden } from '../starlink/errors';
import * as fleet from '../starlink/fleet-resources';
import { listedPoolSchema } from '../starlink/pool-resources';
import { starlinkProductSchema } from '../starlink/product-resources';
import { configSchema } from '../starlink/router-resources';
import type { StarlinkCall } from '../starlink/transport';
import { usageSchema } from '../starlink/usage-resources';

const NEW_SHAPE = "Starlink's API differs from what this release expects. Report this line.";

function adviceToGrant(permission: string): string {
  return `In Starlink's settings, give the service account "${permission}".`;
}

interface Probe {
  name: string;
  permission: string;
  judge(starlink: StarlinkClient): Promise<Verdict>;
}

const listingSchema = z.object({ results: z.array(z.looseObject({})) });

/**
 * Reads a first page as the portal does. Its readers take a missing field for an empty one, so
 * `fields` names those that it cannot do without.
 */
function listing(call: StarlinkCall, schema: z.ZodType, fields: string[]): Probe['judge'] {
  return async (starlink) => {
    const { results } = await starlink.content(call, listingSchema);
    if (results.length === 0) return ok('Allowed, but there is no record to check the shape of');
    const [issue] = results.flatMap((record) => schema.safeParse(record).error?.issues ?? []);
    if (issue) return failure(`A record cannot be read at ${issue.path.join('.')}`, NEW_SHAPE);
    const missing = fields.filter((field) => !results.some((record) => field in record));
    if (missing.length > 0) return warning(`No record has ${missing.join(' or ')}`, NEW_SHAPE);
    return ok(`Records read: ${results.length}`);
  };
}

/** For what the portal can do without. */
function optional(judge: Probe['judge'], ifForbidden: Verdict): Probe['judge'] {
  return (starlink) =>
    judge(starlink).catch((error: unknown) => {
      if (isForbidden(error)) return ifForbidden;
      throw error;
    });
}

const get = (path: string): StarlinkCall => ({ method: 'GET', path });
const ask = (path: string, body: object): StarlinkCall => ({
  method: 'POST',
  path,
  body,
  repeatable: true,
});

/** The latest values need the same permission as the stream, and do not move its cursor. */
async function judgeTelemetry(starlink: StarlinkClient): Promise<Verdict> {
  // Without an id, Starlink would answer for the whole fleet.
  const terminals = await starlink
    .page(get('/user-terminals'), fleet.starlinkTerminalSchema, 0)
    .catch(() => null);
  const userTerminalIds = terminals?.items.slice(0, 1).map((each) => each.userTerminalId) ?? [];
  const body = { includeUserTerminals: userTerminalIds.length > 0, userTerminalIds };
  await starlink.send(ask('/telemetry/query', body));
  return ok('Allowed. The stream was not read');
}

const PROBES: Probe[] = [
  {
    name: 'addresses',
    permission: 'Account information',
    judge: listing(get('/addresses'), fleet.starlinkAddressSchema, [
      'formattedAddress',
      'latitude',
    ]),
  },
  {
    name: 'service lines',
    permission: 'Service plan',
    judge: listing(get('/service-lines'), fleet.starlinkLineSchema, [
      'productReferenceId',
      'active',
    ]),
  },
  {
    name: 'products',
    permission: 'Service plan',
    judge: listing(get('/products'), starlinkProductSchema, ['name']),
  },
  {
    name: 'usage',
    permission: 'Service plan',
    judge: listing(
      { ...ask('/data-usage/query', { previousBillingCycles: 0 }), query: { limit: 10 } },
      usageSchema,
      ['billingCycles', 'servicePlan'],
    ),
  },
  {
    name: 'terminals',
    permission: 'Device management',
    judge: listing(get('/user-terminals'), fleet.starlinkTerminalSchema, [
      'kitSerialNumber',
      'routers',
    ]),
  },
  {
    name: 'router configs',
    permission: 'Device command and configuration',
    judge: listing(get('/routers/configs'), configSchema, ['routerConfigJson']),
  },
  { name: 'telemetry', permission: 'Device telemetry', judge: judgeTelemetry },
  {
    name: 'invoices',
    permission: 'Financial',
    judge: optional(
      listing(get('/billing/invoices'), invoiceSchema, ['status']),
      warning("Not allowed, so Starlink's invoices are not reconciled", adviceToGrant('Financial')),
    ),
  },
  {
    name: 'shared pools',
    permission: 'Service plan',
    judge: optional(
      listing(get('/data-pools'), listedPoolSchema, ['productId']),
      ok('Not allowed. Starlink gives pools to selected accounts only'),
    ),
  },
];

function judgeError(error: unknown, permission: string): Verdict {
  const detail = messageOf(error);
  if (failedWith(error, 'credentials')) {
    return failure(detail, 'Replace the credentials under Configs, Starlink Accounts.');
  }
  if (!failedWith(error, 'refused')) return failure(detail, 'Run this again in a few minutes.');
  if (error.starlinkStatus !== 403) return failure(detail, NEW_SHAPE);
  return failure(detail, adviceToGrant(permission));
}

/** Not the account's usual client: its cached token would outlive a revoked secret. */
async function freshClient(accountNumber: string): Promise<StarlinkClient> {
  return starlinkWith(await readCredentials(accountNumber), systemPrincipal('Doctor'));
}

async function judgeAccount(accountNumber: string): Promise<Verdict> {
  const { activeSuspensions } = await fleet.fetchAccount(await freshClient(accountNumber));
  if (activeSuspensions.length === 0) return ok('The credentials work');
  return warning(`Suspended: ${activeSuspensions.join(', ')}`, "See Starlink's website for why.");
}

/** Makes read-only calls, so it shows that a permission is there but not that its level is Edit. */
export async function examineStarlink(accountNumber: string): Promise<Finding[]> {
  const run = (name: string, permission: string, judge: () => Promise<Verdict>) =>
    examine(`Starlink ${accountNumber}, ${name}`, judge, (error) => judgeError(error, permission));
  const account = await run('account', 'Account information', () => judgeAccount(accountNumber));
  if (account.level === 'failure') return [account];
  const starlink = await freshClient(accountNumber);
  const others = PROBES.map(({ name, permission, judge }) =>
    run(name, permission, () => judge(starlink)),
  );
  return [account, ...(await Promise.all(others))];
}
