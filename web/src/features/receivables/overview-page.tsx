import Big from 'big.js';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import { getBillingFigures, type BillingFigures } from '#shared/receivables/contracts';
import { addMonths, monthName, monthSchema } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { counted } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { Tabs } from '../../ui/tabs';
import { ClientTable, MonthTable } from './figure-tables';
import { currencyAddress, CurrencyChoice } from './filters';

const TrendChart = lazy(async () => ({ default: (await import('./trend-chart')).TrendChart }));

const addressSchema = z.object({
  month: monthSchema.optional().catch(undefined),
  currency: currencyAddress,
  by: z.enum(['client', 'month']).catch('client'),
});
const TABS = [
  { value: 'client', label: 'By client' },
  { value: 'month', label: 'By month' },
] as const;
const COSTS = {
  invoiced: "Uses Starlink's invoiced cost",
  expected: 'Uses the expected cost: Starlink has not invoiced it',
  mixed: "Uses Starlink's invoiced cost where there is one, else the expected cost",
};
const LINK = 'text-accent underline';

function Headline({
  months,
  month,
  currency,
  asOf,
  overdue,
  overdueClients,
  owed,
}: BillingFigures) {
  const shown = months.find((each) => each.month === month);
  const before = months.find((each) => each.month === addMonths(month, -1));
  if (!shown) return null;
  const money = (amount: string) => formatMoney(amount, currency);
  const trendOf = (name: 'billed' | 'collected' | 'margin') => {
    const amount = shown[name];
    const earlier = before?.[name];
    if (!amount || !earlier || Number(earlier) === 0) return null;
    const change = new Big(amount).minus(earlier);
    return (
      <p>{`${money(change.abs().toFixed())} ${change.lt(0) ? 'less' : 'more'} than the month before`}</p>
    );
  };
  const marginNote = (
    <>
      {trendOf('margin')}
      {shown.clientsWithoutMargin > 0 && (
        <p>
          Leaves out {counted(shown.clientsWithoutMargin, 'client')} with a missing price or rate
        </p>
      )}
      <Link to={`${paths.reconciliation}?month=${month}`} className={LINK}>
        {shown.costBasis ? COSTS[shown.costBasis] : 'See the reconciliation'}
      </Link>
    </>
  );
  const overdueNote = (
    <Link to={`${paths.agedDebt}?asOf=${asOf}&currency=${currency}`} className={LINK}>
      {overdueClients > 0 && `${counted(overdueClients, 'client')} late · `}
      {money(owed)} owed in all
    </Link>
  );
  return (
    <StatGrid>
      <Stat label="Billed" note={trendOf('billed')}>
        {money(shown.billed)}
      </Stat>
      <Stat label="Collected" note={trendOf('collected')}>
        {money(shown.collected)}
      </Stat>
      <Stat label="Overdue" note={overdueNote} tone={overdueClients > 0 ? 'bad' : undefined}>
        {money(overdue)}
      </Stat>
      <Stat label="Margin" note={marginNote}>
        {shown.margin === null ? 'Not known' : money(shown.margin)}
        {shown.marginPercent !== null && (
          <span className="text-sm font-normal text-muted"> {shown.marginPercent}%</span>
        )}
      </Stat>
    </StatGrid>
  );
}

export function OverviewPage() {
  const [{ by, ...filter }, update] = useAddressState(addressSchema);
  const query = useRead(getBillingFigures, filter, { keepPrevious: true });
  const { data } = query;
  const actions = data && (
    <>
      <CurrencyChoice {...data} onChange={(currency) => update({ currency })} />
      <Button
        icon={ChevronLeft}
        aria-label="Previous month"
        onClick={() => update({ month: addMonths(data.month, -1) })}
      />
      <span className="min-w-28 text-center font-medium">{monthName(data.month)}</span>
      <Button
        icon={ChevronRight}
        aria-label="Next month"
        disabled={data.month >= data.currentMonth}
        onClick={() => update({ month: addMonths(data.month, 1) })}
      />
    </>
  );
  return (
    <Page title="Billing" actions={actions}>
      <QueryState query={query} errorTitle="Failed to load the billing figures">
        {(figures) => (
          <>
            <Headline {...figures} />
            <Card
              title="Twelve months"
              description="Billed and collected include tax. Margin is on Starlink's plans and data, before tax, in the month that each cycle ends."
            >
              <Suspense fallback={<div className="h-55" />}>
                <TrendChart {...figures} />
              </Suspense>
            </Card>
            <Tabs label="Figures" tabs={TABS} value={by} onChange={(next) => update({ by: next })}>
              {by === 'client' ? (
                <ClientTable key={figures.currency} {...figures} />
              ) : (
                <MonthTable {...figures} />
              )}
            </Tabs>
          </>
        )}
      </QueryState>
    </Page>
  );
}
