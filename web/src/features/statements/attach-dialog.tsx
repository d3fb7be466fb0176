import { useState } from 'react';
import { toast } from 'sonner';
import { itemStatusSchema, type BatchItem } from '#shared/batches/batch';
import { startBatch } from '#shared/batches/contracts';
import { listLines, type LineSummary } from '#shared/fleet/contracts';
import type { PriceItem } from '#shared/pricing/contracts';
import { attachItem } from '#shared/statements/price-contracts';
import { toIso } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { counted, formatCount, lineName } from '../../lib/format';
import { refreshTopics, useRead } from '../../lib/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { fetchBatchItems, useBatchRun } from '../../widgets/batches/use-batch-run';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, DateInput, NumberInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';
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

interface Terms {
  item: PriceItem | undefined;
  firstDay: string;
  quantity: number;
  replacesPlan: boolean;
}

function commandOf({ item, firstDay, quantity, replacesPlan }: Terms) {
  const terms = item?.billing === 'one_off' ? { quantity } : { replacesPlan };
  return { type: 'attach_item' as const, itemId: item?.itemId ?? '', firstDay, ...terms };
}

function TermsFields({ form }: { form: FormState<Terms> }) {
  const isOneOff = form.values.item?.billing === 'one_off';
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <ItemPicker {...useField(form, 'item')} />
        <DateInput form={form} name="firstDay" label={isOneOff ? 'Date' : 'First Day'} />
      </div>
      {isOneOff ? (
        <NumberInput form={form} name="quantity" label="Quantity per Line" />
      ) : (
        <CheckboxInput
          form={form}
          name="replacesPlan"
          label="Charge it in place of the plan's default item"
        />
      )}
    </>
  );
}

export function AttachDialog({ onClose }: { onClose(): void }) {
  const [filter, setFilter] = useState<Parameters<typeof allMatching>[0]>({
    search: '',
    hideInactive: true,
  });
  const [picked, setPicked] = useState<Set<string> | 'all'>(new Set());
  const { run, running } = useBatchRun();
  const lines = useRead(listLines, { ...filter, limit: LINES_SHOWN }, { keepPrevious: true });
  const count = picked === 'all' ? (lines.data?.total ?? 0) : picked.size;
  const [outcome, setOutcome] = useState<{ attached: number; failures: BatchItem[] }>();
  const narrow = (changes: Partial<typeof filter>) => {
    setFilter({ ...filter, ...changes });
    setPicked(new Set());
  };

  const attach = async (terms: Terms) => {
    setOutcome(undefined);
    const serviceLineNumbers = picked === 'all' ? await allMatching(filter) : [...picked];
    const batch = await run({ command: commandOf(terms), serviceLineNumbers });
    void refreshTopics(attachItem.topics);
    const attached = batch.counts.succeeded;
    const failures = await fetchBatchItems(batch, NOT_ATTACHED);
    setOutcome({ attached, failures });
    if (failures.length === 0) {
      toast.success(`Attached to ${counted(attached, 'line')}`);
      onClose();
    }
    return batch;
  };
  const form: FormState<Terms> = useForm(startBatch, {
    initial: { firstDay: toIso(Date.now()).slice(0, 10), quantity: 1, replacesPlan: false },
    toInput: (terms: Terms, requestId) => ({ requestId, command: commandOf(terms) }),
    nestedIn: 'command',
    send: () => attach(form.values),
    ignoresEnter: true,
  });

  return (
    <FormDialog
      form={form}
      title="Attach an Item"
      description="It is charged to the client that has each line now."
      width={640}
      submitLabel={`Attach to ${counted(count, 'Line')}`}
      disabled={!form.values.item || count === 0 || lines.isPlaceholderData}
      onClose={onClose}
    >
      <TermsFields form={form} />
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
      {outcome && outcome.failures.length > 0 && (
        <Notice
          tone="warn"
          title={`Attached: ${formatCount(outcome.attached)}. Skipped: ${formatCount(outcome.failures.length)}.`}
        >
          {outcome.failures.slice(0, FAILURES_SHOWN).map(({ label, message }) => (
            <p key={label}>{`${label}: ${message ?? 'The batch was stopped'}`}</p>
          ))}
        </Notice>
      )}
    </FormDialog>
  );
}
