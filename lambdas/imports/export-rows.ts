import { filterBySearch } from '#shared/api/search';
import { perFleet, type Fleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';

const NO_LINE = { serviceLineNumber: '', effectiveDate: '' };

/** An export asks for every page in turn, so the order is worked out once. */
const rowsByClient = perFleet((fleet) => {
  const linesByClient = groupBy(fleet.lines, (line) => line.clientId);
  return [...fleet.clients.values()]
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ clientId, name, contactEmail, contactPhone, notes }) => {
      const lines = (linesByClient.get(clientId) ?? []).map(
        ({ serviceLineNumber, assignments }) => ({
          serviceLineNumber,
          effectiveDate: assignments.at(-1)?.from ?? '',
        }),
      );
      lines.sort((a, b) => a.serviceLineNumber.localeCompare(b.serviceLineNumber));
      const details = { name, contactEmail, contactPhone, notes, lineCount: lines.length };
      return {
        searched: [name, contactEmail, contactPhone],
        rows: (lines.length > 0 ? lines : [NO_LINE]).map((line) => ({ ...details, ...line })),
      };
    });
});

/** A row for each line of each client, and one for a client that has none. */
export function exportRows(fleet: Fleet, search: string) {
  const clients = filterBySearch(rowsByClient(fleet), search, ({ searched }) => searched);
  return clients.flatMap(({ rows }) => rows);
}
