import { formatMoney } from '#shared/money/money';
import { previewDataRule, type PreviewCycle } from '#shared/rules/contracts';
import type { Rule } from '#shared/rules/rule';
import { counted, formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { QueryState } from '../../ui/query-state';

const COLUMNS: Column<PreviewCycle>[] = [
  { header: 'Cycle', cell: ({ cyclesAgo }) => (cyclesAgo === 1 ? 'Last' : `${cyclesAgo} ago`) },
  { header: 'Lines Reached', align: 'right', cell: (row) => `${row.linesReached} of ${row.lines}` },
  { header: 'Blocks', align: 'right', cell: (row) => formatCount(row.blocks) },
  {
    header: 'Cost',
    align: 'right',
    cell: ({ cost }) =>
      cost.map(({ amount, currency }) => formatMoney(amount, currency)).join(', ') || '—',
  },
  { header: 'Still Ran Out', align: 'right', cell: (row) => counted(row.linesShort, 'line') },
  { header: 'Really Bought', align: 'right', cell: (row) => counted(row.blocksBought, 'block') },
];

export function RulePreview({
  input,
}: {
  input: Rule & { serviceLineNumber?: string; clientId?: string };
}) {
  const query = useRead(previewDataRule, input, { keepPrevious: true });
  return (
    <section className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">What it would have done</h3>
      <QueryState query={query} errorTitle="Failed to replay the rule">
        {({ cycles, lines, linesReplayed, linesLimited }) => (
          <>
            <DataTable
              label="Last three cycles"
              columns={COLUMNS}
              rows={cycles.filter((cycle) => cycle.lines > 0)}
              rowKey={(cycle) => String(cycle.cyclesAgo)}
              empty="No finished cycles to replay"
            />
            <p className="text-xs text-muted">
              {linesReplayed < lines &&
                `A sample of ${linesReplayed} of ${counted(lines, 'line')}. `}
              {linesLimited > 0 && `No rule can buy for ${counted(linesLimited, 'line')}. `}
              At today's Starlink prices, before any budget.
            </p>
          </>
        )}
      </QueryState>
    </section>
  );
}
