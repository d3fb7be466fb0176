import { MessageSquarePlus } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { addClientNote, addLineNote } from '#shared/notes/contracts';
import { CLIENT_OUTAGE_DAYS, entryKindSchema } from '#shared/timeline/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatUtcDate } from '../../lib/format';
import { useCanCall, useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { FilterButtons } from '../../ui/filter-buttons';
import { QueryState } from '../../ui/query-state';
import { EntryRow, KINDS } from './entry-row';
import { NoteDialog } from './note-dialog';
import { useTimeline, type TimelineOf } from './use-timeline';

const addressSchema = z.object({ timeline: entryKindSchema.or(z.literal('all')).catch('all') });

/** Give it a `key` of its line or client, so that another's entries never show while it loads. */
export function Timeline({ of }: { of: TimelineOf }) {
  const isOfClient = of.serviceLineNumber === undefined;
  const [{ timeline: shown }, setAddress] = useAddressState(addressSchema);
  const query = useTimeline(of, shown === 'all' ? undefined : shown);
  const [isNoting, setIsNoting] = useState(false);
  const mayNote = useCanCall(isOfClient ? addClientNote : addLineNote);
  const hasBilling = useCanFor('invoices:read', of.clientId) && isOfClient;
  const kinds = entryKindSchema.options
    .filter((kind) => kind !== 'billing' || hasBilling)
    .map((value) => ({ value, label: KINDS[value].label }));

  const addNote = mayNote && (
    <Button icon={MessageSquarePlus} onClick={() => setIsNoting(true)}>
      Add Note
    </Button>
  );
  return (
    <Card title="Timeline" actions={addNote}>
      <div>
        <FilterButtons
          label="Kind of entry"
          options={[{ value: 'all' as const, label: 'Everything' }, ...kinds]}
          value={shown}
          onChange={(timeline) => setAddress({ timeline })}
        />
      </div>
      <QueryState query={query} errorTitle="Failed to load the timeline">
        {({ pages }) => {
          const entries = pages.flatMap((page) => page.items);
          const searchedBackTo = pages.at(-1)?.searchedBackTo;
          const listsOutages = isOfClient && ['all', 'outage'].includes(shown);
          return (
            <>
              {entries.length > 0 && (
                <ol aria-label="Timeline entries" className="-my-2.5 divide-y">
                  {entries.map((entry) => (
                    <EntryRow key={entry.id} entry={entry} />
                  ))}
                </ol>
              )}
              {entries.length === 0 && !searchedBackTo && (
                <p className="text-muted">Nothing has been recorded.</p>
              )}
              {searchedBackTo && (
                <div className="flex flex-wrap items-center gap-3 text-muted">
                  <Button
                    busy={query.isFetchingNextPage}
                    onClick={() => void query.fetchNextPage()}
                  >
                    Show Older
                  </Button>
                  {entries.length === 0 ? 'Nothing since' : 'Shown back to'}{' '}
                  {formatUtcDate(searchedBackTo)}
                </div>
              )}
              {listsOutages && (
                <p className="text-xs text-muted">
                  Outages older than {CLIENT_OUTAGE_DAYS} days are on each line's own timeline.
                </p>
              )}
            </>
          );
        }}
      </QueryState>
      {isNoting && <NoteDialog of={of} onClose={() => setIsNoting(false)} />}
    </Card>
  );
}
