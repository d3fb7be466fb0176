import { X } from 'lucide-react';
import { useState } from 'react';
import { formatMoney } from '#shared/money/money';
import {
  acceptFinding,
  listFindings,
  reopenFinding,
  type ShownFinding,
} from '#shared/reconciliation/contracts';
import { FINDING_KINDS } from '#shared/reconciliation/finding';
import { callApi } from '../../lib/api';
import { formatUtcDate } from '../../lib/format';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { FormDialog } from '../../widgets/form/form';
import { TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { useReconciliationAddress } from './address';

const STATES = [
  { value: 'open', label: 'To Review' },
  { value: 'accepted', label: 'Accepted' },
  { value: 'all', label: 'All' },
] as const;

interface FindingProps {
  finding: ShownFinding;
}

function AcceptDialog({ finding, onClose }: FindingProps & { onClose(): void }) {
  const { month, findingId, amount, currency, evidence } = finding;
  const form = useForm(acceptFinding, {
    initial: { month, findingId, amount, note: '' },
    success: 'Finding accepted',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Accept ${formatMoney(amount, currency)}`}
      description={evidence}
      submitLabel="Accept Finding"
      onClose={onClose}
    >
      <TextAreaInput
        form={form}
        name="note"
        label="Note"
        hint="It stays in the month's figures, and returns for review if its amount changes."
        required
        maxLength={500}
      />
    </FormDialog>
  );
}

function ReopenButton({ finding: { month, findingId } }: FindingProps) {
  const reopen = useCommand(reopenFinding, { failure: 'Failed to reopen the finding' });
  return (
    <Button busy={reopen.isPending} onClick={() => reopen.mutate({ month, findingId })}>
      Reopen
    </Button>
  );
}

function What({ finding: { kind, product, firstDay, lastDay } }: FindingProps) {
  const days = [firstDay, lastDay].flatMap((day) => (day ? formatUtcDate(day) : []));
  return (
    <div className="grid min-w-44 justify-items-start gap-0.5 py-1">
      <Badge tone={FINDING_KINDS[kind].isLoss ? 'warn' : 'neutral'}>
        {FINDING_KINDS[kind].label}
      </Badge>
      <span className="font-medium wrap-anywhere">{product}</span>
      <span className="text-xs font-normal text-muted">{days.join(' – ')}</span>
    </div>
  );
}

function Where({ finding: { kind, serviceLineNumber, nickname, clientName } }: FindingProps) {
  if (!serviceLineNumber) return <span className="text-muted">None</span>;
  if (kind === 'unknown_line') return <CopyId id={serviceLineNumber} />;
  return (
    <div>
      <LineLink line={{ serviceLineNumber, nickname }} showsNumber />
      <span className="text-xs text-muted">{clientName}</span>
    </div>
  );
}

function Evidence({ finding: { evidence, action, acceptance } }: FindingProps) {
  return (
    <div className="max-w-md py-1 wrap-anywhere">
      <p>{evidence}</p>
      <p className="text-muted">
        {acceptance ? `Accepted by ${acceptance.by}: ${acceptance.note}` : action}
      </p>
    </div>
  );
}

function columnsFor(accept: (finding: ShownFinding) => void): Column<ShownFinding>[] {
  return [
    { header: 'Finding', cell: (finding) => <What finding={finding} /> },
    { header: 'Service Line', cell: (finding) => <Where finding={finding} /> },
    { header: 'Evidence', cell: (finding) => <Evidence finding={finding} /> },
    {
      header: 'Amount',
      align: 'right',
      cell: ({ amount, currency }) => (
        <span className="font-medium whitespace-nowrap">{formatMoney(amount, currency)}</span>
      ),
    },
    {
      header: 'Action',
      align: 'right',
      cell: (finding) =>
        finding.acceptance ? (
          <ReopenButton finding={finding} />
        ) : (
          <Button onClick={() => accept(finding)}>Accept</Button>
        ),
    },
  ];
}

export function FindingList({ month, invoiceId }: { month: string; invoiceId?: string }) {
  const [{ kind, state, search, page, pageSize }, update] = useReconciliationAddress();
  const filter = { month, invoiceId, kind, state, search };
  const query = useRead(listFindings, { ...filter, page, limit: pageSize }, { keepPrevious: true });
  const [accepting, setAccepting] = useState<ShownFinding | null>(null);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <FilterButtons
          label="State"
          options={STATES}
          value={state}
          onChange={(next) => update({ state: next })}
        />
        {kind && (
          <Button icon={X} onClick={() => update({ kind: undefined })}>
            Only: {FINDING_KINDS[kind].label}
          </Button>
        )}
        <span className="grow" />
        <SearchBox
          value={search}
          onChange={(text) => update({ search: text })}
          placeholder="Search findings..."
        />
        <ExportButton
          name={`findings-${month}`}
          fetchPage={(paging) => callApi(listFindings, { ...filter, ...paging })}
          columns={{
            Finding: (row) => FINDING_KINDS[row.kind].label,
            Invoice: (row) => row.invoiceId,
            'Service Line Number': (row) => row.serviceLineNumber,
            'Service Line': (row) => row.nickname,
            Client: (row) => row.clientName,
            Product: (row) => row.product,
            'First Day': (row) => row.firstDay,
            'Last Day': (row) => row.lastDay,
            Amount: (row) => Number(row.amount),
            Currency: (row) => row.currency,
            Evidence: (row) => row.evidence,
            Note: (row) => row.acceptance?.note,
          }}
        />
      </div>
      <PagedTable
        query={query}
        errorTitle="Failed to load the findings"
        label="Findings"
        columns={columnsFor(setAccepting)}
        rowKey={(finding) => finding.findingId}
        empty={state === 'open' && !search && !kind ? 'Nothing to review' : 'No finding matches'}
        noun="findings"
        pageSize={pageSize}
        onPaging={update}
      />
      {accepting && <AcceptDialog finding={accepting} onClose={() => setAccepting(null)} />}
    </>
  );
}
