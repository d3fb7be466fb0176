import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import { listPurchases, setBuyingLimits, type ListedPurchase } from '#shared/purchases/contracts';
import { addMonths, monthName } from '#shared/statements/calendar';
import { counted } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCanCall, useCanFor } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { PagedTable } from '../../ui/paged-table';
import { LimitsDialog } from './limits-dialog';
import { formatSum } from './outcome';

const PAGE_SIZE = 10;

const COLUMNS: Column<ListedPurchase>[] = [
  { header: 'Site', cell: (row) => <span className="font-medium">{row.siteName}</span> },
  {
    header: 'Bought',
    cell: ({ description, status }) => (
      <>
        {description} {status !== 'done' && <Badge tone="warn">Not confirmed</Badge>}
      </>
    ),
  },
  { header: 'By', cell: (row) => row.boughtBy },
  { header: 'When', cell: (row) => <DateTime at={row.at} /> },
  {
    header: 'Before Tax',
    align: 'right',
    cell: ({ total, per }) => `${formatSum(total)}${per === 'month' ? ' a month' : ''}`,
  },
];

type List = z.output<typeof listPurchases.output>;

function describeLimits({ limits }: List): string {
  if (!limits?.isOn) return 'Buying is off, so every purchase needs approval.';
  const amount = formatMoney(limits.monthlyAmount, limits.currency);
  const blocks = counted(limits.blocksPerLine, 'block');
  return `Managers may buy up to ${amount} a month, and ${blocks} a month for each site.`;
}

function MonthBar({ list, onMonth }: { list: List; onMonth(month: string): void }) {
  const { month, spent, isThisMonth } = list;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <div className="flex items-center gap-1 font-medium">
        <Button
          variant="ghost"
          icon={ChevronLeft}
          aria-label="Earlier month"
          onClick={() => onMonth(addMonths(month, -1))}
        />
        {monthName(month)}
        <Button
          variant="ghost"
          icon={ChevronRight}
          aria-label="Later month"
          disabled={isThisMonth}
          onClick={() => onMonth(addMonths(month, 1))}
        />
      </div>
      {spent && <p className="tabular-nums">{formatSum(spent)} counted against the limit</p>}
    </div>
  );
}

/** A client's limits and what it bought, for its managers and for staff who see invoices. */
export function BuyingCard({ clientId }: { clientId: string }) {
  const mayRead = useCanFor('invoices:read', clientId);
  const mayChange = useCanCall(setBuyingLimits);
  const [view, setView] = useState<{ month?: string; page: number }>({ page: 1 });
  const [isEditing, setEditing] = useState(false);
  const query = useRead(
    listPurchases,
    { clientId, ...view, limit: PAGE_SIZE },
    { enabled: mayRead, keepPrevious: true },
  );
  const { data } = query;
  if (!mayRead) return null;
  return (
    <Card
      title="Self-Service Buying"
      description={data && describeLimits(data)}
      actions={mayChange && data && <Button onClick={() => setEditing(true)}>Set Limits</Button>}
    >
      {(!data || data.limits) && (
        <PagedTable
          query={query}
          errorTitle="Failed to load the purchases"
          summary={(list) => (
            <MonthBar list={list} onMonth={(month) => setView({ month, page: 1 })} />
          )}
          label="Purchases"
          columns={COLUMNS}
          rowKey={(row) => `${row.serviceLineNumber} ${row.purchaseId}`}
          empty="No purchases in this month"
          noun="purchases"
          pageSize={PAGE_SIZE}
          onPaging={({ page }) => setView({ ...view, page })}
        />
      )}
      {isEditing && data && (
        <LimitsDialog
          clientId={clientId}
          limits={data.limits}
          currency={data.billingCurrency ?? 'USD'}
          onClose={() => setEditing(false)}
        />
      )}
    </Card>
  );
}
