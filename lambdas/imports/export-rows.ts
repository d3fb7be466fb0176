import { filterBySearch } from '#shared/api/search';
import type { Fleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';

const NO_LINE = { serviceLineNumber: '', effectiveDate: '' };

/** A row for each line of each client, and one for a client that has none. */
export function exportRows(fleet: Fleet, search: string) {
  const linesByClient = groupBy(fleet.lines, (line) => line.clientId);
  const clients = filterBySearch([...fleet.clients.values()], search, (client) => [
    client.name,
    client.contactEmail,
    client.contactPhone,
  ]);
  return clients
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .flatMap(({ clientId, name, contactEmail, contactPhone, notes }) => {
      const lines = (linesByClient.get(clientId) ?? []).map(
        ({ serviceLineNumber, assignments }) => ({
          serviceLineNumber,
          effectiveDate: assignments.at(-1)?.from ?? '',
        }),
      );
      lines.sort((a, b) => a.serviceLineNumber.localeCompare(b.serviceLineNumber));
      const details = { name, contactEmail, contactPhone, notes, lineCount: lines.length };
      return (lines.length > 0 ? lines : [NO_LINE]).map((line) => ({ ...details, ...line }));
    });
}
