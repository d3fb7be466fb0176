import { hasWords, searchableText, wordsOf } from '#shared/api/search';
import type { RequestType } from '#shared/requests/messages';
import { perFleet, type Fleet } from '../lines/read-model';
import { entryOf, listLabels, readAllEntries, type DirectoryEntry } from './directory-store';
import { requestsAfter, requestsNaming } from './request-store';

/** Reached only by a flood of requests, or just after an upgrade, until they have been filed. */
const MAX_UNFILED = 5000;

const texts = new WeakMap<DirectoryEntry, string>();

function textOf(entry: DirectoryEntry): string {
  const known = texts.get(entry);
  if (known !== undefined) return known;
  const text = searchableText([entry.requestId, entry.serviceLineNumber, ...entry.fields]);
  texts.set(entry, text);
  return text;
}

const foldedNamesOf = perFleet(() => new Map<string | null | undefined, string>());

/** Lines and clients are renamed, so their names come from the fleet and are not filed. */
function matcher(search: string, fleet: Fleet) {
  const words = wordsOf(search);
  const names = foldedNamesOf(fleet);
  const folded = (name: string | null | undefined) => {
    const text = names.get(name) ?? searchableText([name]);
    names.set(name, text);
    return text;
  };
  return (entry: DirectoryEntry) => {
    const line = fleet.linesByNumber.get(entry.serviceLineNumber ?? '');
    const clientId = entry.clientId === undefined ? line?.clientId : entry.clientId;
    const client = fleet.clients.get(clientId ?? '');
    return hasWords(words, textOf(entry), folded(line?.nickname), folded(client?.name));
  };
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
  const matches = matcher(search, fleet);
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
