import { Calculator, Lock } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { Link } from 'react-router-dom';
import { toast } from 'sonner';
import * as z from 'zod';
import { isOpen } from '#shared/jobs/job';
import { addMonths, monthName } from '#shared/statements/calendar';
import {
  draftStatements,
  listStatementMonths,
  listStatementRows,
} from '#shared/statements/contracts';
import type { StatementMonth } from '#shared/statements/statement';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { downloadCsv } from '../../lib/csv';
import { formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { EmptyState, QueryState } from '../../ui/query-state';
import { ClientList } from './client-list';
import { CorrectionList } from './correction-list';
import { FinaliseDialog } from './finalise-dialog';
import { FlagList } from './flag-list';
import { TotalStats } from './totals';
import { ROW_CSV } from './wording';

type Months = z.output<typeof listStatementMonths.output>;

const addressSchema = z.object({ month: z.string().catch('') });

async function exportMonth({ month, runId, rowCount }: StatementMonth) {
  const rows = [];
  for (let page = 1; rows.length < rowCount; page++) {
    rows.push(...(await callApi(listStatementRows, { month, runId, page, limit: 1000 })).items);
  }
  await downloadCsv(`statements-${month}`, ROW_CSV, rows);
}

/** Newest first. Until a first month is finalised, any of the last year may be it. */
function monthsToOffer({ items, openMonth, currentMonth }: Months): string[] {
  const lastYear = Array.from({ length: 13 }, (_, back) => addMonths(currentMonth, -back));
  const known = items.map((each) => each.month);
  return [...new Set([...(openMonth ? [openMonth] : lastYear), ...known])].sort().reverse();
}

/** Saves the CSV when the run that this page started turns out finalised. */
function useExportWhenFinalised(items: StatementMonth[]) {
  const [runId, setRunId] = useState<string>();
  const ended = items.find((each) => each.runId === runId);
  const onEnded = useEffectEvent(() => {
    if (!ended) return;
    if (ended.finalisedBy === null)
      return void toast.warning('Not finalised: check the flagged lines');
    toast.success(`Finalised ${monthName(ended.month)}`);
    exportMonth(ended).catch((error: Error) => toastError('Failed to export', error));
  });
  useEffect(() => onEnded(), [ended?.runId]);
  return setRunId;
}

function Month({ months }: { months: Months }) {
  const { items, job, openMonth, currentMonth } = months;
  const [address, setAddress] = useAddressState(addressSchema);
  const [isFinalising, setFinalising] = useState(false);
  const awaitRun = useExportWhenFinalised(items);
  const draft = useCommand(draftStatements, { failure: 'Failed to calculate statements' });

  const offered = monthsToOffer(months);
  const fallback = openMonth ?? items[0]?.month ?? addMonths(currentMonth, -1);
  const month = offered.includes(address.month) ? address.month : fallback;
  const shown = items.find((each) => each.month === month);
  const isFinal = typeof shown?.finalisedBy === 'string';
  const isRunning = job !== null && isOpen(job);
  const hasEnded = month < currentMonth;

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Select
          label="Month"
          value={month}
          options={offered.map((value) => ({ value, label: monthName(value) }))}
          onChange={(value) => setAddress({ month: value })}
        />
        {isFinal ? (
          <Badge tone="good" icon={Lock}>
            Finalised
          </Badge>
        ) : (
          <Badge tone="info">Open</Badge>
        )}
        <p className="mr-auto text-muted">
          {shown &&
            `${isFinal ? `By ${shown.finalisedBy}` : 'Draft calculated'} on ${formatDateTime(shown.calculatedAt)}`}
        </p>
        {isFinal && (
          <Link to={`${paths.monthEnd}?month=${month}`} className={buttonClass('primary')}>
            Review Invoices
          </Link>
        )}
        {!isFinal && (
          <>
            <Button
              icon={Calculator}
              busy={draft.isPending}
              disabled={isRunning}
              onClick={() => draft.mutate({ month })}
            >
              {shown ? 'Recalculate' : 'Calculate Draft'}
            </Button>
            <Button
              variant="primary"
              icon={Lock}
              disabled={isRunning}
              disabledReason={!hasEnded && 'The month has not ended yet'}
              onClick={() => setFinalising(true)}
            >
              Close Month
            </Button>
          </>
        )}
      </div>
      {isRunning && (
        <Card>
          <p role="status">{job.progress?.label ?? 'Starting'}...</p>
          <ProgressBar
            label="Calculating statements"
            done={job.progress?.done ?? 0}
            total={job.progress?.total ?? 0}
          />
        </Card>
      )}
      {job?.status === 'failed' && (
        <Notice tone="bad" title="The last calculation failed">
          {job.error}
        </Notice>
      )}
      {!hasEnded && (
        <Notice>
          This month can be closed once it has ended. Its draft counts running cycles to their last
          day, with the usage so far.
        </Notice>
      )}
      {shown ? (
        <>
          <TotalStats totals={shown} />
          {shown.flagCount > 0 && <FlagList key={shown.runId} month={shown} />}
          {shown.correctionCount > 0 && shown === items[0] && <CorrectionList month={shown} />}
          <ClientList month={shown} />
        </>
      ) : (
        <Card>
          <EmptyState title={`${monthName(month)} has not been calculated`}>
            A draft shows what each client owes, and which lines have no price.
          </EmptyState>
        </Card>
      )}
      {isFinalising && (
        <FinaliseDialog
          month={month}
          draft={shown}
          isFirst={openMonth === null}
          onStarted={(runId) => {
            setAddress({ month });
            awaitRun(runId);
          }}
          onClose={() => setFinalising(false)}
        />
      )}
    </>
  );
}

export function MonthsTab() {
  const months = useRead(
    listStatementMonths,
    {},
    {
      pollMs: (data) => (data?.job && isOpen(data.job) ? 1000 : false),
    },
  );
  return (
    <QueryState query={months} errorTitle="Failed to load statements">
      {(data) => <Month months={data} />}
    </QueryState>
  );
}
