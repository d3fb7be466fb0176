import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { fold } from '#shared/api/search';
import { monthlyPrice } from '#shared/catalog/product';
import { comparableName } from '#shared/clients/names';
import { totalsByCurrency } from '#shared/money/money';
import { requestMessageSchema, type RequestMessage } from '#shared/requests/messages';
import type { CheckedSite, Site, SitesInput } from '#shared/rollouts/contracts';
import { productsOf } from '../catalog/product-store';
import { requireClient } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { geocode } from '../requests/geocoder';
import { accountFor } from '../requests/intake';
import { likelyPin } from '../requests/pin-slip';
import { newestRequests } from '../requests/request-store';
import { sameSiteFinder, type OpenSite } from './same-site';
import { kitChecker } from './site-kits';
import { packageFor } from './site-package';

/** Behind requests of the default priority, which would otherwise wait for a whole rollout. */
const PRIORITY = 9;

type Checked = CheckedSite & { message?: RequestMessage };

function givenPin({ latitude, longitude }: Site) {
  if (latitude === null || longitude === null) return null;
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : null;
}

/** Finds what would stop the workflow's first step. */
async function checkedPin(site: Site) {
  const given = givenPin(site);
  const match = await geocode(site.address, 'SingleUse').catch((error: unknown) => {
    if (!given) throw error;
    return null;
  });
  if (!given) {
    if (match?.isStrong) return { latitude: match.latitude, longitude: match.longitude };
    throw conflict('The address was not found exactly. Add its latitude and longitude');
  }
  const likely = match && likelyPin(given, match);
  if (!likely) return given;
  throw conflict(`The pin is far from the address. Is it ${likely.latitude}, ${likely.longitude}?`);
}

async function listOpenSites(): Promise<OpenSite[]> {
  const open = await Promise.all([
    newestRequests('activation', 'pending'),
    newestRequests('activation', 'processing'),
  ]);
  return open
    .flat()
    .flatMap(({ message }) =>
      message.type === 'activation' ? { ...message, name: message.serviceLineName } : [],
    );
}

async function siteChecker(input: SitesInput, caller: Principal, checksPins: boolean) {
  const accountNumber = await accountFor({ ...input, type: 'activation' }, null);
  const fleet = await loadFleet();
  const checkKit = await kitChecker({ ...input, accountNumber }, fleet, caller);
  const findSameSite = sameSiteFinder(input.sites, await listOpenSites());
  const offered = (await productsOf(accountNumber)).filter((product) => product.offered);
  const defaultClient = input.clientId ? await requireClient(input.clientId) : null;
  const clients = groupBy([...fleet.clients.values()], ({ name }) => comparableName(name));
  const takenNames = new Set(fleet.lines.map((line) => line.active && fold(line.nickname ?? '')));

  function clientOf(site: Site) {
    if (!site.client) return defaultClient;
    const [client, another] = clients.get(comparableName(site.client)) ?? [];
    if (client && !another) return client;
    throw conflict(`${client ? 'Several clients are' : 'No client is'} named "${site.client}"`);
  }

  return async (site: Site): Promise<Partial<Checked>> => {
    const client = clientOf(site);
    const kit = await checkKit(site, client?.clientId ?? null);
    if (kit.already) return { verdict: 'already', notes: [kit.already] };
    const sameSite = findSameSite(site);
    if (sameSite) throw conflict(sameSite);
    const { product, blocks } = packageFor(site, offered);
    const message = requestMessageSchema.safeParse({
      ...site,
      type: 'activation',
      requestId: kit.requestId,
      priority: PRIORITY,
      accountNumber,
      serviceLineName: site.name,
      productId: product.productId,
      recurringDataBlocks: blocks.length > 0 ? blocks : null,
      clientId: client?.clientId,
    });
    if (!message.success) throw invalidField('sites', message.error.issues[0]?.message ?? '');
    const notes = [
      kit.isOnAccount ? '' : 'The kit is not on the account yet, and is added first',
      takenNames.has(fold(site.name)) ? 'An active line already has this name' : '',
    ];
    return {
      verdict: 'ready',
      notes: notes.filter(Boolean),
      message: message.data,
      productName: product.name,
      clientName: client?.name ?? null,
      monthlyCost: monthlyPrice(product, blocks),
      ...(checksPins && { pin: await checkedPin(site) }),
    };
  };
}

/** Changes nothing. A site that is ready comes with its activation. */
export async function checkSites(
  input: SitesInput,
  caller: Principal,
  { checksPins }: { checksPins: boolean },
) {
  const check = await siteChecker(input, caller, checksPins);
  const checkOne = async (site: Site): Promise<Checked> => {
    const found = await check(site).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      return { notes: [error.message] };
    });
    return {
      rowNumber: site.rowNumber,
      verdict: 'problem',
      notes: [],
      productName: null,
      clientName: null,
      monthlyCost: [],
      pin: givenPin(site),
      ...found,
    };
  };
  const sites = await pMap(input.sites, checkOne, { concurrency: 16 });
  return { sites, monthlyCost: totalsByCurrency(sites.flatMap((site) => site.monthlyCost)) };
}
