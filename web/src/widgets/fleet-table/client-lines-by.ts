import { paths } from '../../lib/paths';

/** The client's page, at its lines in a table: those with the most data or the least uptime first. */
export function clientLinesBy(clientId: string, sort: 'usedGb' | 'uptimePercent'): string {
  const view = new URLSearchParams({
    layout: 'table',
    sort,
    order: sort === 'usedGb' ? 'desc' : 'asc',
    columns: 'status,planName,usedGb,usedPercent,uptimePercent',
  });
  return `${paths.client(clientId)}?${view}#sites`;
}
