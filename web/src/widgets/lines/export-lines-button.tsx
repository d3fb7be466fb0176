import { listLines, type LineFilter, type LineSummary } from '#shared/fleet/contracts';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { ExportButton } from '../../ui/export-button';
import { STATUS_LOOKS } from './status-badge';

const COLUMNS: CsvColumns<LineSummary> = {
  'Service Line': (line) => line.serviceLineNumber,
  Nickname: (line) => line.nickname,
  Client: (line) => line.clientName,
  Status: (line) => STATUS_LOOKS[line.status].label,
  'Last Seen': (line) => line.lastSeenAt,
  Active: (line) => (line.active ? 'Yes' : 'No'),
  Kits: (line) => line.kitSerials.join(' '),
  Address: (line) => line.address,
  Latitude: (line) => line.latitude,
  Longitude: (line) => line.longitude,
};

export function ExportLinesButton({ filter }: { filter: Partial<LineFilter> }) {
  return (
    <ExportButton
      name="service-lines"
      columns={COLUMNS}
      fetchPage={({ limit, cursor }) => callApi(listLines, { ...filter, limit, cursor })}
    />
  );
}
