import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { listAdvice, refreshAdvice, type ListedAdvice } from '#shared/adviser/contracts';
import type { Batch } from '#shared/batches/batch';
import { isOpen, type Job } from '#shared/jobs/job';
import { formatMoney } from '#shared/money/money';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { counted } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { useCan, useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { AppliedCard } from './applied-card';
import { ApplyDialog, type Choice } from './apply-dialog';
import { EvidenceDialog } from './evidence-dialog';

const addressSchema = z.object(listAddress(25));

const isWorking = (runs: Job[] = []) => runs.some(isOpen);

const COLUMNS: Column<ListedAdvice>[] = [
  { header: 'Service Line', cell: (row) => <LineLink line={row} /> },
  { header: 'Client', cell: (row) => row.clientName ?? 'No client' },
  { header: 'As It Is', cell: (row) => row.current.label },
  {
    header: 'As Advised',
    cell: (row) => (
      <>
        {row.advised.label} {row.reliesOnExtras && <Badge tone="info">Buys extra data</Badge>}
      </>
    ),
  },
  {
    header: 'Saving a Month',
    align: 'right',
    cell: (row) => formatMoney(row.saving, row.currency),
  },
  {
    header: 'Margin Change',
    align: 'right',
    cell: ({ marginChange, currency }) =>
      marginChange === null
        ? 'Not priced'
        : `${Number(marginChange) > 0 ? '+' : ''}${formatMoney(marginChange, currency)}`,
  },
];

export function AdviserPage() {
  const [{ pageSize, ...filter }, update] = useAddressState(addressSchema);
  const query = useRead(
    listAdvice,
    { ...filter, limit: pageSize },
    { keepPrevious: true, pollMs: (data) => isWorking(data?.runs) && 2 * SECOND },
  );
  const refresh = useCommand(refreshAdvice, { failure: 'Failed to refresh the advice' });
  const canRefresh = useCanCall(refreshAdvice);
  const canApply = useCan('service:buy');
  const [selected, setSelected] = useState(new Set<string>());
  const [reviewing, setReviewing] = useState<{ advice: ListedAdvice; edition: string } | null>(
    null,
  );
  const [choice, setChoice] = useState<Choice | null>(null);
  const [ended, setEnded] = useState<Batch | null>(null);

  const { edition = '', lines = 0, savings = [], runs } = query.data ?? {};
  const failure = runs?.find(({ status }) => status === 'failed');
  const total = savings.map(({ amount, currency }) => formatMoney(amount, currency)).join(' and ');
  const review: Column<ListedAdvice> = {
    header: 'Actions',
    align: 'right',
    cell: (advice) => <Button onClick={() => setReviewing({ advice, edition })}>Review</Button>,
  };
  const applyMany = () =>
    setChoice(
      selected.size > 0
        ? { edition, count: selected.size, serviceLineNumbers: [...selected] }
        : { edition, count: lines },
    );
  const applyReviewed = () => {
    if (!reviewing) return;
    setChoice({
      edition: reviewing.edition,
      count: 1,
      serviceLineNumbers: [reviewing.advice.serviceLineNumber],
    });
    setReviewing(null);
  };
  const finish = (batch: Batch) => {
    setEnded(batch);
    setChoice(null);
    setSelected(new Set());
  };

  return (
    <Page
      title="Plan Adviser"
      description="Each line's last three to six whole cycles, replayed on every package and mix of blocks of its kind."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        <>
          {canRefresh && (
            <Button
              icon={RefreshCw}
              busy={refresh.isPending || isWorking(runs)}
              onClick={() => refresh.mutate({})}
            >
              Refresh
            </Button>
          )}
          {canApply && (
            <Button variant="primary" disabled={lines === 0} onClick={applyMany}>
              {selected.size > 0 ? `Apply to ${selected.size} Selected` : 'Apply All'}
            </Button>
          )}
        </>
      }
    >
      {failure && (
        <Notice tone="warn" title="The advice could not be worked out again">
          {failure.error}
        </Notice>
      )}
      {ended && <BatchProgress batch={ended} />}
      <Card
        title={lines > 0 ? `Save ${total} a month on ${counted(lines, 'line')}` : 'Advice'}
        actions={<SearchBox value={filter.search} onChange={(search) => update({ search })} />}
      >
        <PagedTable
          query={query}
          errorTitle="Failed to load the advice"
          label="Advice"
          columns={[...COLUMNS, review]}
          rowKey={(row) => row.serviceLineNumber}
          selection={
            canApply
              ? {
                  keys: selected,
                  onChange: setSelected,
                  labelOf: (row) => row.nickname ?? row.serviceLineNumber,
                }
              : undefined
          }
          empty={runs?.length ? 'No cheaper plan found' : 'The advice has not been worked out yet'}
          noun="lines"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
      <AppliedCard />
      {reviewing && (
        <EvidenceDialog
          advice={reviewing.advice}
          onApply={canApply ? applyReviewed : undefined}
          onClose={() => setReviewing(null)}
        />
      )}
      {choice && <ApplyDialog choice={choice} onEnded={finish} onClose={() => setChoice(null)} />}
    </Page>
  );
}
