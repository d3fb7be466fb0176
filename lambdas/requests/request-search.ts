import { hasWords, searchableText, wordsOf } from '#shared/api/search';
import type { RequestType } from '#shared/requests/messages';
import { perFleet, type Fleet } from '../lines/read-model';
import { entryOf, listLabels, readAllEntries, type DirectoryEntry } from './directory-store';
import { requestsAfter, requestsNaming } from './request-store';

/** Reached only by a flood of requests, or just after an upgrade, until they have been filed. */
const MAX_UNFILED = 5000;

interface KnownText {
  text: string;
  lineName: string | null | undefined;
  clientName: string | undefined;
  /** The state of the fleet in which the names were last checked. */
  checkedIn: symbol;
}

const texts = new WeakMap<DirectoryEntry, KnownText>();
const stateOf = perFleet(() => Symbol());

/** Lines and clients are renamed, so their names come from the fleet and are not filed. */
function textOf(entry: DirectoryEntry, fleet: Fleet, checkedIn: symbol): string {
  const known = texts.get(entry);
  if (known?.checkedIn === checkedIn) return known.text;
  const { requestId, serviceLineNumber, fields } = entry;
  const line = fleet.linesByNumber.get(serviceLineNumber ?? '');
  const clientId = entry.clientId === undefined ? line?.clientId : entry.clientId;
  const lineName = line?.nickname;
  const clientName = fleet.clients.get(clientId ?? '')?.name;
  const text =
    known && known.lineName === lineName && known.clientName === clientName
      ? known.text
      : searchableText([requestId, serviceLineNumber, lineName, clientName, ...fields]);
  texts.set(entry, { text, lineName, clientName, checkedIn });
  return text;
}

async function entriesOfType(type: RequestType) {
  const labels = await listLabels(type);
  const entries = await readAllEntries(labels);
  let unfiled = 0;
  for await (const request of requestsAfter(type, labels.at(-1)?.through, { descending: true })) {
    if (++unfiled > MAX_UNFILED) break;
    entries.push(entryOf(request));
  }
  return { entries, isPartial: unfiled > MAX_UNFILED };
}

/** Requests of any age that have each word of `search`, or whose whole id it is. Newest first. */
export async function searchRequests(types: readonly RequestType[], search: string, fleet: Fleet) {
  const [named, ofTypes] = await Promise.all([
    requestsNaming(search),
    Promise.all(types.map(entriesOfType)),
  ]);
  const words = wordsOf(search);
  const state = stateOf(fleet);
  const matches = (entry: DirectoryEntry) => hasWords(words, textOf(entry, fleet, state));
  const found = [
    ...ofTypes.flatMap(({ entries }) => entries.filter(matches)),
    ...named.filter(({ message }) => types.includes(message.type)).map(entryOf),
  ];
  const unique = [...new Map(found.map((entry) => [entry.requestId, entry])).values()];
  return {
    entries: unique.sort(
      (a, b) => Number(a.createdAt < b.createdAt) - Number(a.createdAt > b.createdAt),
    ),
    isPartial: ofTypes.some(({ isPartial }) => isPartial),
  };
}
