import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { itemStatusSchema } from '#shared/batches/batch';
import { listLines, type LineSummary } from '#shared/fleet/contracts';
import type { PriceItem } from '#shared/pricing/contracts';
import { attachItem } from '#shared/statements/price-contracts';
import { toIso } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { counted, formatCount, lineName } from '../../lib/format';
import { refreshTopics, useRead } from '../../lib/queries';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { fetchBatchItems, useBatchRun } from '../../widgets/batches/use-batch-run';
import { ItemPicker } from './item-picker';

const LINES_SHOWN = 50;
const FAILURES_SHOWN = 10;
const NOT_ATTACHED = itemStatusSchema.exclude(['succeeded']).options;

const COLUMNS: Column<LineSummary>[] = [
  { header: 'Line', cell: lineName },
  {
    header: 'Number',
    cell: (line) => (
      <span className="font-mono text-xs whitespace-nowrap">{line.serviceLineNumber}</span>
    ),
  },
];

async function allMatching(filter: { search: string; clientId?: string; hideInactive: boolean }) {
  const numbers: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await callApi(listLines, { ...filter, cursor, limit: 1000 });
    numbers.push(...page.items.map((line) => line.serviceLineNumber));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return numbers;
}

export function AttachDialog({ onClose }: { onClose(): void }) {
  const [item, setItem] = useState<PriceItem>();
  const [firstDay, setFirstDay] = useState(() => toIso(Date.now()).slice(0, 10));
  const [quantity, setQuantity] = useState('1');
  const [replacesPlan, setReplacesPlan] = useState(false);
  const [filter, setFilter] = useState<Parameters<typeof allMatching>[0]>({
    search: '',
    hideInactive: true,
  });
  const [picked, setPicked] = useState<Set<string> | 'all'>(new Set());
  const { run, running } = useBatchRun();
  const lines = useRead(listLines, { ...filter, limit: LINES_SHOWN }, { keepPrevious: true });
  const count = picked === 'all' ? (lines.data?.total ?? 0) : picked.size;
  const isOneOff = item?.billing === 'one_off';
  const narrow = (changes: Partial<typeof filter>) => {
    setFilter({ ...filter, ...changes });
    setPicked(new Set());
  };

  const attach = useMutation({
    networkMode: 'always',
    mutationFn: async ({ itemId }: PriceItem) => {
      const numbers = picked === 'all' ? await allMatching(filter) : [...picked];
      const terms = isOneOff ? { quantity: Number(quantity) } : { replacesPlan };
      const batch = await run({
        command: { type: 'attach_item', itemId, firstDay, ...terms },
        serviceLineNumbers: numbers,
      });
      return {
        attached: batch.counts.succeeded,
        failures: await fetchBatchItems(batch, NOT_ATTACHED),
      };
    },
    onSuccess: ({ attached, failures }) => {
      if (failures.length > 0) return;
      toast.success(`Attached to ${counted(attached, 'line')}`);
      onClose();
    },
    onSettled: () => void refreshTopics(attachItem.topics),
  });

  return (
    <ConfirmDialog
      title="Attach an Item"
      description="It is charged to the client that has each line now."
      width={640}
      confirmLabel={`Attach to ${counted(count, 'Line')}`}
      disabled={!item || count === 0 || lines.isPlaceholderData}
      busy={attach.isPending}
      error={attach.error}
      onConfirm={() => item && attach.mutate(item)}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <ItemPicker value={item} onChange={setItem} />
        <TextField
          label={isOneOff ? 'Date' : 'First Day'}
          type="date"
          value={firstDay}
          onChange={(event) => setFirstDay(event.target.value)}
        />
      </div>
      {isOneOff ? (
        <TextField
          label="Quantity per Line"
          type="number"
          min={1}
          value={quantity}
          onChange={(event) => setQuantity(event.target.value)}
        />
      ) : (
        <Checkbox
          label="Charge it in place of the plan's default item"
          checked={replacesPlan}
          onChange={(event) => setReplacesPlan(event.target.checked)}
        />
      )}
      <ClientPicker
        value={filter.clientId}
        onChange={(clientId) => narrow({ clientId })}
        blank="All clients"
      />
      <SearchBox
        value={filter.search}
        onChange={(search) => narrow({ search })}
        placeholder="Search lines..."
        className="w-full"
      />
      <QueryState query={lines} errorTitle="Failed to load lines">
        {({ items, total }) => (
          <div>
            <Checkbox
              label={`All matching lines (${formatCount(total)})`}
              checked={picked === 'all'}
              onChange={(event) => setPicked(event.target.checked ? 'all' : new Set())}
            />
            <div className="max-h-52 overflow-y-auto">
              <DataTable<LineSummary, string>
                label="Lines"
                columns={COLUMNS}
                rows={items}
                rowKey={(line) => line.serviceLineNumber}
                empty="No lines match"
                selection={{
                  keys:
                    picked === 'all'
                      ? new Set(items.map((line) => line.serviceLineNumber))
                      : picked,
                  onChange: setPicked,
                  labelOf: lineName,
                }}
              />
            </div>
            {total > items.length && (
              <p className="mt-1 text-xs text-muted">{`The first ${items.length} are listed. Search to find others.`}</p>
            )}
          </div>
        )}
      </QueryState>
      {running && <BatchProgress batch={running} />}
      {attach.data && attach.data.failures.length > 0 && (
        <Notice
          tone="warn"
          title={`Attached: ${formatCount(attach.data.attached)}. Skipped: ${formatCount(attach.data.failures.length)}.`}
        >
          {attach.data.failures.slice(0, FAILURES_SHOWN).map(({ label, message }) => (
            <p key={label}>{`${label}: ${message ?? 'The batch was stopped'}`}</p>
          ))}
        </Notice>
      )}
    </ConfirmDialog>
  );
}
