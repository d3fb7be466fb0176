import clsx from 'clsx';
import { totalsByCurrency } from '#shared/money/money';
import type { Reconciliation } from '#shared/reconciliation/contracts';
import { FINDING_KINDS } from '#shared/reconciliation/finding';
import { monthName } from '#shared/statements/calendar';
import { COST_BASIS } from '#shared/statements/statement';
import { counted, formatCount } from '../../lib/format';
import { Card } from '../../ui/card';
import { Stat, StatGrid } from '../../ui/stat';
import { useReconciliationAddress } from './address';
import { formatTotals } from './wording';

type Kind = Reconciliation['kinds'][number];

/** For ordering and the length of bars only, so currencies need no rate. */
const sizeOf = ({ amount }: Kind) => Math.max(0, ...amount.map((each) => Number(each.amount)));

function KindRow({ row, largest }: { row: Kind; largest: number }) {
  const [{ kind }, update] = useReconciliationAddress();
  const { label, isLoss } = FINDING_KINDS[row.kind];
  const isChosen = kind === row.kind;
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      onClick={() => update({ tab: 'findings', kind: isChosen ? undefined : row.kind })}
      className="grid w-full grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-1 rounded-md px-2 py-1.5 text-left hover:bg-raised aria-pressed:bg-raised sm:grid-cols-[12rem_minmax(0,1fr)_7rem]"
    >
      <span>
        {label} <span className="text-muted">{formatCount(row.count)}</span>
      </span>
      <span aria-hidden className="max-sm:order-last max-sm:col-span-full">
        <span
          className={clsx('block h-2 min-w-0.5 rounded-full', isLoss ? 'bg-action' : 'bg-muted/40')}
          style={{ width: `${(100 * sizeOf(row)) / (largest || 1)}%` }}
        />
      </span>
      <span className="text-right font-medium tabular-nums">{formatTotals(row.amount)}</span>
    </button>
  );
}

function Breakdown({ kinds }: { kinds: Kind[] }) {
  const sorted = kinds.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const largest = Math.max(...kinds.map(sizeOf));
  const groups = [
    { title: 'Where', rows: sorted.filter(({ kind }) => FINDING_KINDS[kind].isLoss) },
    {
      title: 'Not counted as lost',
      rows: sorted.filter(({ kind }) => !FINDING_KINDS[kind].isLoss),
    },
  ];
  return (
    <div className="grid content-start gap-3">
      {groups
        .filter(({ rows }) => rows.length > 0)
        .map(({ title, rows }) => (
          <div key={title} role="group" aria-label={title}>
            <p className="px-2 pb-1 text-xs text-muted">{title}</p>
            {rows.map((row) => (
              <KindRow key={row.kind} row={row} largest={largest} />
            ))}
          </div>
        ))}
    </div>
  );
}

function verdictOf({ kinds, openCount, lostOpen, invoiceCount }: Reconciliation): string {
  if (invoiceCount === 0) return "Starlink's invoice of this month has not been read yet.";
  if (kinds.length === 0) return 'Every cent that Starlink invoiced is matched.';
  if (openCount === 0) return 'Every finding has been accepted.';
  const open = lostOpen.length > 0 ? `, with ${formatTotals(lostOpen)} of the loss` : '';
  return `${counted(openCount, 'finding')} to review${open}.`;
}

export function LossSummary({ summary }: { summary: Reconciliation }) {
  const { month, lost, kinds, invoiced, matched, invoiceCount, margin, accounts } = summary;
  const title = `Lost in ${monthName(month)}`;
  const owed = totalsByCurrency(accounts.flatMap((account) => account.balances));
  return (
    <>
      <Card className="sm:p-6">
        <div className="grid gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
          <div role="group" aria-label={title} className="grid content-start gap-1">
            <h2 className="font-medium text-muted">{title}</h2>
            <p className="text-4xl font-semibold tracking-tight tabular-nums wrap-anywhere">
              {formatTotals(lost, 'Nothing')}
            </p>
            <p className="text-muted">{verdictOf(summary)}</p>
          </div>
          <Breakdown kinds={kinds} />
        </div>
      </Card>
      <StatGrid>
        <Stat label="Invoiced by Starlink" note={`${counted(invoiceCount, 'invoice')}, before tax`}>
          {formatTotals(invoiced)}
        </Stat>
        <Stat label="Matched" note="As expected, and for a client">
          {formatTotals(matched)}
        </Stat>
        <Stat
          label="Margin"
          note={
            margin?.margin ? COST_BASIS[margin.costBasis] : margin && 'A price or rate is missing'
          }
        >
          {formatTotals(margin?.margin ?? [])}
        </Stat>
        <Stat label="Owed to Starlink" note="All months, with tax">
          {formatTotals(owed)}
        </Stat>
      </StatGrid>
    </>
  );
}
