import { RefreshCw } from 'lucide-react';
import { useEffect } from 'react';
import { Link } from 'react-router-dom';
import { isOpen } from '#shared/jobs/job';
import { formatMoney } from '#shared/money/money';
import {
  getReconciliation,
  syncStarlinkInvoices,
  type Reconciliation,
} from '#shared/reconciliation/contracts';
import { monthName } from '#shared/statements/calendar';
import { SECOND } from '#shared/time/durations';
import { formatAgo, formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { refreshTopics, useCommand, useRead } from '../../lib/queries';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { ProgressBar } from '../../ui/progress-bar';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { useReconciliationAddress } from './address';
import { FindingList } from './finding-list';
import { InvoiceList } from './invoice-list';
import { LossSummary } from './loss-summary';
import { MarginList } from './margin-list';
import { invoicePath } from './wording';

const TABS = [
  { value: 'findings', label: 'Findings' },
  { value: 'margins', label: 'Margin by Client' },
  { value: 'invoices', label: 'Invoices' },
] as const;

function Notices({ summary: { accounts, dueSoon, syncs } }: { summary: Reconciliation }) {
  const closed = accounts.filter((account) => !account.mayRead);
  const progress = syncs.find(isOpen)?.progress;
  const error = syncs.find((sync) => sync.error)?.error;
  return (
    <>
      {progress && <ProgressBar {...progress} />}
      {error && (
        <Notice tone="warn" title="The last sync did not complete">
          {error}
        </Notice>
      )}
      {closed.length > 0 && (
        <Notice title="Starlink does not let the portal read its invoices">
          Give the service account of {closed.map((each) => each.accountNumber).join(', ')} the
          Financial, View permission in Starlink&apos;s settings, then sync. Statements carry on
          with expected costs.
        </Notice>
      )}
      {dueSoon.map(({ invoiceId, unpaid, currency, dueDate, status }) => (
        <Notice
          key={invoiceId}
          tone={status === 'Overdue' ? 'bad' : 'warn'}
          title={`${formatMoney(unpaid, currency)} to Starlink is ${status === 'Overdue' ? 'overdue' : 'due soon'}`}
          action={
            <Link to={invoicePath(invoiceId)} className={buttonClass()}>
              Open Invoice
            </Link>
          }
        >
          Invoice {invoiceId}
          {dueDate && `, due ${formatUtcDate(dueDate)}`}
        </Notice>
      ))}
    </>
  );
}

function Month({ summary }: { summary: Reconciliation }) {
  const [{ tab }, update] = useReconciliationAddress();
  const { month, reconciledAt } = summary;
  if (!reconciledAt) {
    return (
      <Card>
        <EmptyState title={`No invoice has been read for ${monthName(month)}`}>
          Starlink&apos;s invoices are read and matched every six hours, and when you sync.
        </EmptyState>
      </Card>
    );
  }
  return (
    <>
      <LossSummary summary={summary} />
      <Tabs
        label="Details"
        tabs={TABS}
        value={tab}
        onChange={(next) => update({ tab: next, search: '' })}
      >
        <Card>
          {tab === 'findings' && <FindingList month={month} />}
          {tab === 'margins' && <MarginList month={month} />}
          {tab === 'invoices' && <InvoiceList />}
        </Card>
      </Tabs>
    </>
  );
}

export function ReconciliationPage() {
  const [{ month }, update] = useReconciliationAddress();
  const query = useRead(
    getReconciliation,
    { month },
    { keepPrevious: true, pollMs: (data) => (data?.syncs.some(isOpen) ? SECOND : false) },
  );
  const sync = useCommand(syncStarlinkInvoices, { failure: 'Failed to sync invoices' });
  const summary = query.data;
  const isSyncing = summary?.syncs.some(isOpen) ?? false;
  const endedAt = summary?.syncs.map((each) => each.finishedAt).join();
  // The lists below are read again when a sync ends, also where no live update arrives.
  useEffect(() => {
    if (endedAt) void refreshTopics(syncStarlinkInvoices.topics);
  }, [endedAt]);

  return (
    <Page
      title="Reconciliation"
      back={{ to: paths.billing, label: 'Back to Billing' }}
      description={summary?.reconciledAt && `Matched ${formatAgo(summary.reconciledAt)}`}
      actions={
        <>
          {summary && summary.months.length > 0 && (
            <Select
              label="Month"
              value={summary.month}
              options={[...new Set([...summary.months, summary.month])].map((value) => ({
                value,
                label: monthName(value),
              }))}
              onChange={(next) => update({ month: next, kind: undefined })}
            />
          )}
          <Button
            icon={RefreshCw}
            busy={sync.isPending || isSyncing}
            onClick={() => sync.mutate({})}
          >
            Sync Invoices
          </Button>
        </>
      }
    >
      <QueryState query={query} errorTitle="Failed to load the reconciliation">
        {(loaded) => (
          <>
            <Notices summary={loaded} />
            <Month summary={loaded} />
          </>
        )}
      </QueryState>
    </Page>
  );
}
