import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import { sortBy } from '#shared/api/lists';
import { FIT, fitTo, fold, hasWords, searchableText, wordsOf } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { findStanding } from '#shared/ledger/ledger';
import { statusOf } from '#shared/ledger/standing';
import { requestTypeSchema } from '#shared/requests/messages';
import { MINUTE } from '#shared/time/durations';
import { loadLedgers, perLedger } from '../ledger/all-ledgers';
import { DELETED_CLIENT } from '../ledger/client-account';
import { perFleet, type Fleet } from '../lines/read-model';
import { organisationToday } from '../organisation/organisation-store';
import { Cache } from '../platform/cache';
import { fleetNamesOf } from '../requests/request-names';
import { searchRequests } from '../requests/request-search';
import { requireRequest } from '../requests/request-store';
import { listStock } from '../stock/list-stock';
import { listProfiles } from '../users/profile-store';
import { bestOf } from './best-of';

const MAX_SHOWN = 4;

const clientsOf = perFleet(({ clients }) =>
  sortBy([...clients.values()], ({ name }) => name).map(({ clientId, name }) => ({
    clientId,
    name,
    text: searchableText([name]),
  })),
);

export function findClients(fleet: Fleet, search: string) {
  const fitOf = fitTo(search);
  return bestOf(clientsOf(fleet), MAX_SHOWN, ({ text }) => fitOf(text));
}

export async function findRequests(fleet: Fleet, search: string) {
  const { entries } = await searchRequests(requestTypeSchema.options, search, fleet);
  // A request shares its other names with its line, which is the likelier to be meant.
  const id = search.toLowerCase();
  const found = bestOf(entries, MAX_SHOWN, ({ requestId }) =>
    requestId.toLowerCase() === id ? FIT.wholeField : FIT.words,
  );
  const items = await pMap(found.items, async ({ requestId }) => {
    const request = await requireRequest(requestId);
    const { lineName } = fleetNamesOf(request, fleet);
    return { requestId, type: request.message.type, status: request.status, lineName };
  });
  return { ...found, items };
}

const documentsOf = perLedger((ledger) =>
  ledger.entries.flatMap((entry) =>
    entry.kind === 'invoice' || entry.kind === 'credit_note'
      ? { ledger, entry, text: searchableText([entry.number]) }
      : [],
  ),
);

export async function findInvoices({ clients }: Fleet, search: string) {
  const [ledgers, today] = await Promise.all([loadLedgers(), organisationToday()]);
  const nameOf = (clientId: string) => clients.get(clientId)?.name ?? DELETED_CLIENT;
  const words = wordsOf(search);
  const matches = [...ledgers.values()].flatMap((ledger) => {
    const name = fold(nameOf(ledger.clientId));
    return documentsOf(ledger).filter(({ text }) => hasWords(words, text, name));
  });
  matches.sort((a, b) => Number(a.entry.date < b.entry.date) - Number(a.entry.date > b.entry.date));
  const fitOf = fitTo(search);
  const found = bestOf(matches, MAX_SHOWN, ({ text }) => fitOf(text) ?? FIT.words);
  const items = found.items.map(({ ledger, entry: { entryId, number } }) => {
    const standing = findStanding(ledger, entryId);
    return {
      invoiceId: entryId,
      number,
      clientName: nameOf(ledger.clientId),
      status: standing ? statusOf(standing, today) : null,
    };
  });
  return { ...found, items };
}

async function readUsers() {
  return (await listProfiles()).map(({ email, fullName }) => ({
    email,
    fullName,
    text: searchableText([email, fullName]),
  }));
}

/** A search is sent at each pause in typing, and should not read every user each time. */
const userCache = new Cache<Awaited<ReturnType<typeof readUsers>>>(MINUTE);

export async function findUsers(search: string) {
  const fitOf = fitTo(search);
  return bestOf(await userCache.get('all', readUsers), MAX_SHOWN, ({ text }) => fitOf(text));
}

async function readSpareKits(caller: Principal) {
  const { kits, problems } = await listStock(caller);
  const spares = kits.rows
    .filter(({ state }) => state !== 'fitted')
    .map((kit) => {
      const { terminalId, kitSerial, dishSerial, place, ownerName } = kit;
      const id = normaliseDeviceId(terminalId);
      const text = searchableText([kitSerial, dishSerial, id, `ut${id}`, place, ownerName]);
      return { ...kit, text };
    });
  return { spares: sortBy(spares, (kit) => kit.kitSerial), isComplete: problems.length === 0 };
}

/** Nor should it spend Starlink's request budget each time. */
const kitCache = new Cache<Awaited<ReturnType<typeof readSpareKits>>>(MINUTE);

export async function findKits(caller: Principal, search: string) {
  const { spares, isComplete } = await kitCache.get('all', () => readSpareKits(caller));
  const fitOf = fitTo(search);
  return { ...bestOf(spares, MAX_SHOWN, ({ text }) => fitOf(text)), isComplete };
}
