import type { Evidence, ListedAdvice } from '#shared/adviser/contracts';
import { formatMoney } from '#shared/money/money';
import { formatUtcDate, lineName } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Facts } from '../../ui/stat';

interface Props {
  advice: ListedAdvice;
  onApply?(): void;
  onClose(): void;
}

export function EvidenceDialog({ advice, onApply, onClose }: Props) {
  const { currency, current, advised } = advice;
  const columns: Column<Evidence>[] = [
    { header: 'Cycle From', cell: (row) => formatUtcDate(row.startDate) },
    { header: 'Used', align: 'right', cell: (row) => formatGb(row.usedGb) },
    { header: 'As It Is', align: 'right', cell: (row) => formatMoney(row.currentCost, currency) },
    { header: 'As Advised', align: 'right', cell: (row) => formatMoney(row.advisedCost, currency) },
  ];
  return (
    <Dialog
      title={lineName(advice)}
      description="Its past cycles at today's Starlink prices, with top-ups and overage."
      width={640}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['As it is', current.label],
          ['As advised', advised.label],
        ]}
      />
      <DataTable
        label="Evidence"
        columns={columns}
        rows={advice.evidence}
        rowKey={(row) => row.startDate}
        empty="No cycles"
        keepsColumns
      />
      <DialogActions>
        <Button onClick={onClose}>Close</Button>
        {onApply && (
          <Button variant="primary" onClick={onApply}>
            Apply
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
