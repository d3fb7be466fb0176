import clsx from 'clsx';
import type { Money } from '#shared/money/money';
import { COST_BASIS, type Totals } from '#shared/statements/statement';
import { formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { Stat, StatGrid } from '../../ui/stat';
import { formatAmount } from './wording';

/** One currency a line, never added together. A loss is marked where `isMargin`. */
export function Amounts({ amounts, isMargin }: { amounts: Money[] | null; isMargin?: boolean }) {
  if (!amounts?.length) return <span className="text-muted">{amounts ? 'None' : 'Unknown'}</span>;
  return amounts.map((money) => (
    <div key={money.currency} className={clsx(isMargin && Number(money.amount) < 0 && 'text-bad')}>
      {formatAmount(money)}
    </div>
  ));
}

/** As Starlink invoiced them where it has, and otherwise as expected. */
export function costAndMarginOf({ invoiced, cost, margin }: Totals) {
  const { costBasis, ...figures } = invoiced ?? { costBasis: 'expected', cost, margin, excess: [] };
  return { ...figures, basis: COST_BASIS[costBasis] };
}

function excessNote(excess: Money): string {
  const size = formatAmount({ ...excess, amount: excess.amount.replace('-', '') });
  return `${size} ${Number(excess.amount) > 0 ? 'more' : 'less'} than expected`;
}

export function TotalStats({ totals }: { totals: Totals }) {
  const { cost, margin, excess, basis } = costAndMarginOf(totals);
  const costNote = totals.invoiced
    ? ['Before tax', ...excess.map(excessNote)].join(', ')
    : 'At list price, before tax';
  return (
    <StatGrid>
      <Stat label="Sell Price" note={`Adjustments: ${formatCount(totals.adjustmentCount)}`}>
        <Amounts amounts={totals.sell} />
      </Stat>
      <Stat label="Starlink Cost" note={costNote}>
        <Amounts amounts={cost} />
      </Stat>
      <Stat label="Margin" note={margin ? basis : 'A cost or an exchange rate is missing'}>
        <Amounts amounts={margin} isMargin />
      </Stat>
      <Stat label="Lines" note={`${formatCount(totals.daysHeld)} days held`}>
        {formatCount(totals.lineCount)}
      </Stat>
      <Stat label="Usage" note={`${formatGb(totals.topUpGb)} of top-ups`}>
        {formatGb(totals.usageGb)}
      </Stat>
    </StatGrid>
  );
}
