import { CalendarClock } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { listLineHistory, type HistoryEvent } from '#shared/audit/contracts';
import { SUBSCRIPTION_ACTIONS, type HistoryAction } from '#shared/audit/history-actions';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Badge, type Tone } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { AssignmentsDialog } from '../../widgets/lines/assignments-dialog';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { OlderEntries, useLogPages } from './log-pages';
import { ResultBadge } from './result-badge';

const filterSchema = z.object({
  search: z.string().catch(''),
  events: z.enum(['all', 'assignments', 'subscriptions']).catch('all'),
  subscription: z.enum(['all', ...SUBSCRIPTION_ACTIONS]).catch('all'),
});

const EVENT_OPTIONS = [
  { value: 'all', label: 'All Events' },
  { value: 'assignments', label: 'Assignments Only' },
  { value: 'subscriptions', label: 'Subscriptions Only' },
] as const;

const SUBSCRIPTION_OPTIONS = [
  { value: 'all', label: 'All Subscriptions' },
  { value: 'terminal.added', label: 'Terminal Added' },
  { value: 'terminal.removed', label: 'Terminal Removed' },
  { value: 'terminal.partially_removed', label: 'Partial Removal' },
] as const;

const TONES: Record<HistoryAction, Tone> = {
  'line.assigned': 'info',
  'line.unassigned': 'neutral',
  'line.assignment_corrected': 'warn',
  'line.assignment_voided': 'warn',
  'line.renamed': 'neutral',
  'terminal.added': 'good',
  'terminal.removed': 'bad',
  'terminal.partially_removed': 'warn',
};

const CSV_COLUMNS: CsvColumns<HistoryEvent> = {
  Time: (event) => event.at,
  'Service Line': (event) => event.serviceLineNumber,
  Nickname: (event) => event.nickname,
  Event: (event) => event.label,
  Description: (event) => event.description,
  By: (event) => event.actorName,
  Notes: (event) => event.notes,
  Result: (event) => event.result,
};

function EventCard({ event, onDates }: { event: HistoryEvent; onDates(): void }) {
  const { serviceLineNumber, action } = event;
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-1 p-3 wrap-anywhere">
      <div className="grid min-w-0 flex-1 basis-80 gap-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Link to={paths.line(serviceLineNumber)} className="font-medium hover:underline">
            {lineName(event)}
          </Link>
          <span className="font-mono text-xs text-muted">{serviceLineNumber}</span>
          <Badge tone={TONES[action]}>{event.label}</Badge>
          {event.result !== 'succeeded' && <ResultBadge result={event.result} />}
        </div>
        <p>{event.description}</p>
        {event.notes && <p className="text-xs whitespace-pre-wrap text-muted">{event.notes}</p>}
      </div>
      <div className="flex items-center gap-2 max-sm:w-full">
        <div className="grid flex-1 gap-1 text-xs text-muted sm:text-right">
          <DateTime at={event.at} />
          {event.actorName}
        </div>
        <Button
          variant="ghost"
          icon={CalendarClock}
          aria-label={`Assignment dates of ${serviceLineNumber}`}
          onClick={onDates}
        />
      </div>
    </li>
  );
}

export function HistoryPage() {
  const [filter, setFilter] = useAddressState(filterSchema);
  const history = useLogPages(listLineHistory, filter, (cursor) =>
    callApi(listLineHistory, { ...filter, cursor }),
  );
  const [datesOf, setDatesOf] = useState<string>();
  const isFiltered =
    filter.search !== '' || filter.events !== 'all' || filter.subscription !== 'all';

  return (
    <Page
      title="Service Line History"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        <ExportButton
          name="service-line-history"
          columns={CSV_COLUMNS}
          fetchPage={(paging) => callApi(listLineHistory, { ...filter, ...paging })}
        />
      }
    >
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          value={filter.search}
          onChange={(search) => setFilter({ search })}
          placeholder="Search by service line number..."
        />
        <Select
          label="Event type"
          options={EVENT_OPTIONS}
          value={filter.events}
          onChange={(events) => setFilter({ events })}
        />
        {filter.events !== 'assignments' && (
          <Select
            label="Subscription event"
            options={SUBSCRIPTION_OPTIONS}
            value={filter.subscription}
            onChange={(subscription) => setFilter({ subscription })}
          />
        )}
        <Button
          variant="ghost"
          disabled={!isFiltered}
          onClick={() => setFilter(filterSchema.parse({}))}
        >
          Clear Filters
        </Button>
      </div>
      <QueryState query={history} errorTitle="Error loading service line history:">
        {({ items }) =>
          items.length === 0 ? (
            <Card>
              <EmptyState title="No History Found">
                {isFiltered
                  ? 'No service line history matches your current filters.'
                  : 'No service line history has been recorded yet.'}
              </EmptyState>
            </Card>
          ) : (
            <ul aria-label="History" className="divide-y rounded-lg border bg-surface">
              {items.map((event) => (
                <EventCard
                  key={event.id}
                  event={event}
                  onDates={() => setDatesOf(event.serviceLineNumber)}
                />
              ))}
            </ul>
          )
        }
      </QueryState>
      <OlderEntries query={history} />
      {datesOf && (
        <AssignmentsDialog serviceLineNumber={datesOf} onClose={() => setDatesOf(undefined)} />
      )}
    </Page>
  );
}
