import type { PrintableRow } from '#shared/statements/statement';
import { lineName } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { Badge } from '../../ui/badge';
import type { Column } from '../../ui/data-table';
import { formatAmount, formatBasis, formatPeriod } from './wording';

const align = 'right';

const showsUse = (row: PrintableRow) => row.kind === 'plan' && row.advance !== 'billed';

function siteOf(row: PrintableRow): string {
  if (!row.serviceLineNumber) return 'Account';
  return row.hasChangedHands && row.nickname === null ? 'Former line' : lineName(row);
}

/** What both the admin's page and the client's copy show. */
export const CHARGE_COLUMNS: Column<PrintableRow>[] = [
  {
    header: 'Line',
    cell: (row) => (
      <>
        <p className="min-w-48 font-medium wrap-anywhere print:min-w-0">{siteOf(row)}</p>
        <p className="font-mono text-xs font-normal whitespace-nowrap text-muted">
          {row.serviceLineNumber}
        </p>
      </>
    ),
  },
  {
    header: 'Item',
    cell: (row) => (
      <div className="min-w-44 print:min-w-0">
        <p className="wrap-anywhere">
          {row.description} {row.isAdjustment && <Badge tone="warn">Adjustment</Badge>}
          {row.advance === 'billed' && <Badge tone="info">In advance</Badge>}
        </p>
        <p className="text-xs text-muted">{formatBasis(row)}</p>
      </div>
    ),
  },
  {
    header: 'Cycle',
    cell: (row) => (
      <span className="whitespace-nowrap print:whitespace-normal">{formatPeriod(row)}</span>
    ),
  },
  { header: 'Days Held', align, cell: (row) => showsUse(row) && row.daysHeld },
  { header: 'Usage', align, cell: (row) => showsUse(row) && formatGb(row.usageGb) },
  { header: 'Top-Ups', align, cell: (row) => row.kind === 'top_up' && formatGb(row.topUpGb) },
  { header: 'Amount', align, cell: formatAmount },
];

/** Rows have no id, and a statement's never change places. */
export function chargeKey(_row: PrintableRow, position: number): string {
  return String(position);
}
