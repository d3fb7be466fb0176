import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import {
  columnSchema,
  MONEY_COLUMNS,
  type ColumnName,
  type FleetRow,
} from '#shared/fleet-table/query';
import { formatMoney } from '#shared/money/money';
import type { CsvColumns } from '../../lib/csv';
import { formatUtcDate } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { paths } from '../../lib/paths';
import { Badge } from '../../ui/badge';
import { STATUS_LOOKS, StatusBadge } from '../lines/status-badge';

interface FleetColumn {
  header: string;
  cell(row: FleetRow): ReactNode;
  align?: 'right';
  /** Plain values that a spreadsheet can add up and sort. */
  csv: CsvColumns<FleetRow>;
}

export const SERVICE_LABELS = { active: 'Active', ending: 'Ending', ended: 'Ended' };
export const OVERAGE_LABELS = { on: 'Opted in', off: 'Opted out' };

function plain(header: string, textOf: (row: FleetRow) => string | null): FleetColumn {
  return { header, cell: textOf, csv: { [header]: textOf } };
}

/** It stays on one line unless it is long, so that a row with many tags squeezes only its tags. */
function short(header: string, textOf: (row: FleetRow) => string | null): FleetColumn {
  const cell = (row: FleetRow) => {
    const text = textOf(row);
    return text && <span className="block w-max max-w-48">{text}</span>;
  };
  return { ...plain(header, textOf), cell };
}

function figure(
  header: string,
  name: 'overageGb' | 'uptimePercent',
  format: (value: number) => string,
): FleetColumn {
  const cell = ({ [name]: value }: FleetRow) => value !== null && format(value);
  return { header, align: 'right', cell, csv: { [header]: (row) => row[name] } };
}

function money(header: string, name: (typeof MONEY_COLUMNS)[number]): FleetColumn {
  return {
    header,
    align: 'right',
    cell: ({ [name]: value }) =>
      value && (
        <span className={value.amount.startsWith('-') ? 'text-bad' : undefined}>
          {formatMoney(value.amount, value.currency)}
        </span>
      ),
    csv: {
      [header]: (row) => row[name]?.amount,
      [`${header} Currency`]: (row) => row[name]?.currency,
    },
  };
}

function LineCell({ serviceLineNumber, nickname }: FleetRow) {
  return (
    <Link
      to={paths.line(serviceLineNumber)}
      className="block w-max max-w-56 font-medium text-accent wrap-anywhere"
    >
      {nickname ?? serviceLineNumber}
    </Link>
  );
}

function describeUse({ usedGb, allowanceGb }: FleetRow): string | null {
  if (usedGb === null) return null;
  return allowanceGb ? `${formatGb(usedGb)} of ${formatGb(allowanceGb)}` : formatGb(usedGb);
}

function RunsOutCell({ isOut, runsOutAt }: FleetRow) {
  if (isOut) return <Badge tone="bad">Out of data</Badge>;
  return runsOutAt && <span className="whitespace-nowrap">{formatUtcDate(runsOutAt)}</span>;
}

function TagsCell({ tags }: FleetRow) {
  if (tags.length === 0) return null;
  return (
    <span className="flex flex-wrap gap-1">
      {tags.map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </span>
  );
}

export const COLUMNS: Record<ColumnName, FleetColumn> = {
  nickname: {
    header: 'Line',
    cell: LineCell,
    csv: { 'Service Line': (row) => row.serviceLineNumber, Nickname: (row) => row.nickname },
  },
  status: {
    header: 'Status',
    cell: ({ status, impairment, service }) =>
      service === 'ended' ? (
        <Badge>Ended</Badge>
      ) : (
        <StatusBadge status={status} impairment={impairment} />
      ),
    csv: { Status: (row) => STATUS_LOOKS[row.status].label },
  },
  service: short('Service', (row) => SERVICE_LABELS[row.service]),
  clientName: short('Client', (row) => row.clientName),
  planName: short('Plan', (row) => row.planName),
  usedGb: {
    header: 'Data',
    align: 'right',
    cell: describeUse,
    csv: { 'Used GB': (row) => row.usedGb, 'Allowance GB': (row) => row.allowanceGb },
  },
  usedPercent: {
    header: 'Used',
    align: 'right',
    cell: ({ usedPercent }) => usedPercent !== null && `${Math.floor(usedPercent)}%`,
    csv: { 'Used %': (row) => row.usedPercent },
  },
  runsOutAt: {
    header: 'Runs Out',
    cell: RunsOutCell,
    csv: { 'Runs Out': (row) => (row.isOut ? 'Out of data' : row.runsOutAt?.slice(0, 10)) },
  },
  overage: short('Overage', (row) => OVERAGE_LABELS[row.overage]),
  overageGb: figure('Overage GB', 'overageGb', formatGb),
  uptimePercent: figure(
    'Uptime',
    'uptimePercent',
    (percent) => `${Math.floor(percent * 100 + 1e-6) / 100}%`,
  ),
  tags: { header: 'Tags', cell: TagsCell, csv: { Tags: (row) => row.tags.join(', ') } },
  costCentre: plain('Cost Centre', (row) => row.costCentre),
  siteContact: plain('Site Contact', (row) => row.siteContact),
  externalId: plain('External ID', (row) => row.externalId),
  address: plain('Address', (row) => row.address),
  price: money('Price', 'price'),
  cost: money('Cost', 'cost'),
  margin: money('Margin', 'margin'),
};

export const DEFAULT_COLUMNS: ColumnName[] = [
  'nickname',
  'status',
  'clientName',
  'planName',
  'usedPercent',
  'runsOutAt',
  'overage',
  'uptimePercent',
  'tags',
  'price',
  'margin',
];

/** The columns that this user may choose from, in the table's order. */
export function offeredColumns(seesMoney: boolean): ColumnName[] {
  const names = Object.keys(COLUMNS).map((name) => columnSchema.parse(name));
  return names.filter((name) => seesMoney || !MONEY_COLUMNS.some((each) => each === name));
}
