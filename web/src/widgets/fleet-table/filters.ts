import { RANGE_COLUMNS, TEXT_COLUMNS } from '#shared/fleet-table/query';
import type { ColumnName, FleetFilter } from '#shared/fleet-table/query';
import { statusSchema } from '#shared/fleet/status';
import { STATUS_LOOKS } from '../lines/status-badge';
import { COLUMNS, OVERAGE_LABELS, SERVICE_LABELS } from './columns';

export interface Filter {
  name: keyof FleetFilter;
  column: ColumnName;
  label: string;
  /** A kind of text, or the labels of its choices. */
  takes: 'text' | 'number' | Record<string, string>;
}

const STATUS_LABELS = Object.fromEntries(
  statusSchema.options.map((status) => [status, STATUS_LOOKS[status].label]),
);

const UNITS: Partial<Record<ColumnName, string>> = {
  usedGb: ' (GB)',
  usedPercent: ' (%)',
  uptimePercent: ' (%)',
};

function textFilter(column: (typeof TEXT_COLUMNS)[number]): Filter {
  return { name: column, column, label: `${COLUMNS[column].header} contains`, takes: 'text' };
}

function rangeFilters(column: (typeof RANGE_COLUMNS)[number]): Filter[] {
  const what = `${COLUMNS[column].header}${UNITS[column] ?? ''}`;
  return [
    { name: `${column}Min`, column, label: `${what} at least`, takes: 'number' },
    { name: `${column}Max`, column, label: `${what} at most`, takes: 'number' },
  ];
}

export const FILTERS: Filter[] = [
  { name: 'status', column: 'status', label: 'Status', takes: STATUS_LABELS },
  { name: 'service', column: 'service', label: 'Service', takes: SERVICE_LABELS },
  { name: 'overage', column: 'overage', label: 'Overage', takes: OVERAGE_LABELS },
  { name: 'runsOutInDays', column: 'runsOutAt', label: 'Runs out within days', takes: 'number' },
  { name: 'tags', column: 'tags', label: 'Has tags', takes: 'text' },
  ...TEXT_COLUMNS.map(textFilter),
  ...RANGE_COLUMNS.flatMap(rangeFilters),
];
