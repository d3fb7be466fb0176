import clsx from 'clsx';
import type { Money } from '#shared/money/money';
import type { Totals } from '#shared/statements/statement';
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

export function TotalStats({ totals }: { totals: Totals }) {
  return (
    <StatGrid>
      <Stat label="Sell Price" note={`Adjustments: ${formatCount(totals.adjustmentCount)}`}>
        <Amounts amounts={totals.sell} />
      </Stat>
      <Stat label="Starlink Cost" note="At list price, before tax">
        <Amounts amounts={totals.cost} />
      </Stat>
      <Stat label="Margin" note={!totals.margin && 'A cost or an exchange rate is missing'}>
        <Amounts amounts={totals.margin} isMargin />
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
