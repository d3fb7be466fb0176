import { useState } from 'react';
import * as z from 'zod';
import { getReminderSchedule, listDebtors, type Debtor } from '#shared/reminders/contracts';
import type { Schedule } from '#shared/reminders/schedule';
import { amountsText } from '#shared/suspension/wording';
import { useAddressState } from '../../lib/address-state';
import { counted, formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { HoldDialog } from './hold-dialog';
import { ScheduleDialog } from './schedule-dialog';

const addressSchema = z.object(listAddress(25));

function stepText(day: number): string {
  if (day === 0) return 'on the day';
  return `${counted(Math.abs(day), 'day')} ${day < 0 ? 'before' : 'after'}`;
}

function scheduleText({ isOn, days }: Schedule): string {
  if (!isOn) return 'Reminders are off.';
  return `Counted from each due date: ${days.map(stepText).join(', ')}.`;
}

function LastReminder({ debtor: { lastReminder } }: { debtor: Debtor }) {
  if (!lastReminder) return <span className="text-muted">None</span>;
  const { number, date, status, problem } = lastReminder;
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      {date}, {number}
      {status !== 'sent' && (
        <Badge tone="warn">{status === 'failed' ? 'Not sent' : 'Not confirmed'}</Badge>
      )}
      {problem && <span className="basis-full text-xs text-muted">{problem}</span>}
    </div>
  );
}

function HoldBadge({ debtor: { hold, isHeld } }: { debtor: Debtor }) {
  if (!hold.isExempt && !hold.promisedOn) return null;
  const day = hold.promisedOn && formatUtcDate(hold.promisedOn);
  const promise = `${isHeld ? 'Promised by' : 'Had promised by'} ${day}`;
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <Badge tone={isHeld ? 'info' : 'neutral'}>{hold.isExempt ? 'Exempt' : promise}</Badge>
      <span className="text-xs text-muted">{hold.note}</span>
    </div>
  );
}

function columnsFor(edit: (debtor: Debtor) => void): Column<Debtor>[] {
  return [
    {
      header: 'Client',
      cell: ({ clientId, clientName }) => (
        <RowLink to={paths.clientAccount(clientId)} name={clientName} />
      ),
    },
    { header: 'Overdue', align: 'right', cell: (debtor) => amountsText(debtor.overdue) },
    { header: 'Days Late', align: 'right', cell: (debtor) => debtor.daysLate },
    { header: 'Last Reminder', cell: (debtor) => <LastReminder debtor={debtor} /> },
    { header: 'Hold', cell: (debtor) => <HoldBadge debtor={debtor} /> },
    {
      header: 'Action',
      align: 'right',
      cell: (debtor) => <Button onClick={() => edit(debtor)}>Promise or Exempt</Button>,
    },
  ];
}

export function RemindersPage() {
  const [{ search, page, pageSize }, update] = useAddressState(addressSchema);
  const debtors = useRead(listDebtors, { search, page, limit: pageSize }, { keepPrevious: true });
  const schedule = useRead(getReminderSchedule, {}).data;
  const [isScheduling, setIsScheduling] = useState(false);
  const [edited, setEdited] = useState<Debtor | null>(null);
  return (
    <Page
      title="Reminders"
      description={schedule && scheduleText(schedule)}
      actions={
        <Button disabled={!schedule} onClick={() => setIsScheduling(true)}>
          Change Schedule
        </Button>
      }
    >
      <SearchBox
        value={search}
        placeholder="Search all clients..."
        onChange={(next) => update({ search: next })}
      />
      <PagedTable
        query={debtors}
        errorTitle="Failed to load the clients"
        label="Clients to remind"
        columns={columnsFor(setEdited)}
        rowKey={(debtor) => debtor.clientId}
        empty={search ? 'No clients match your search.' : 'No client is overdue.'}
        noun="clients"
        pageSize={pageSize}
        onPaging={update}
      />
      {isScheduling && schedule && (
        <ScheduleDialog schedule={schedule} onClose={() => setIsScheduling(false)} />
      )}
      {edited && <HoldDialog debtor={edited} onClose={() => setEdited(null)} />}
    </Page>
  );
}
