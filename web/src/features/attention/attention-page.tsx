import { useEffect } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import { listAttention, type AttentionRow } from '#shared/attention/contracts';
import { formatMoney } from '#shared/money/money';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { Pagination } from '../../ui/pagination';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { AttentionList } from './attention-list';

const addressSchema = z.object({
  ...listAddress(25),
  kind: z.string().min(1).catch('all'),
  view: z.enum(['open', 'snoozed']).catch('open'),
  owner: z.enum(['anyone', 'me', 'nobody']).catch('anyone'),
  group: z.enum(['none', 'client']).catch('none'),
});

const OWNERS = [
  { value: 'anyone', label: 'Any owner' },
  { value: 'me', label: 'Mine' },
  { value: 'nobody', label: 'Without an owner' },
] as const;

const GROUPS = [
  { value: 'none', label: 'By urgency' },
  { value: 'client', label: 'By client' },
] as const;

const COLUMNS: CsvColumns<AttentionRow> = {
  Problem: (row) => row.label,
  'Service Line': (row) => row.serviceLineNumber,
  Name: (row) => (row.serviceLineNumber || row.request ? row.nickname : row.subject.name),
  Client: (row) => row.clientName,
  Detail: (row) => row.detail,
  Since: (row) => row.since,
};
const STAFF_COLUMNS: CsvColumns<AttentionRow> = {
  Request: (row) => row.request?.requestId,
  Note: (row) => row.acknowledgement?.note,
  'Snoozed Until': (row) => row.acknowledgement?.snoozedUntil,
  Owner: (row) => row.owner?.name,
};
const COST_COLUMNS: CsvColumns<AttentionRow> = {
  'Monthly Cost': (row) => row.monthlyCost?.amount,
  Currency: (row) => row.monthlyCost?.currency,
};

export function AttentionPage() {
  const [{ search, page, pageSize, kind, view, owner, group }, update] =
    useAddressState(addressSchema);
  const isStaff = useCan('fleet:manage');
  const seesCosts = useCan('billing:read');
  const filter = {
    search,
    kind,
    snoozed: isStaff && view === 'snoozed',
    owner: isStaff ? owner : 'anyone',
    byClient: group === 'client',
  } as const;
  const list = useRead(
    listAttention,
    { ...filter, page, limit: pageSize },
    { keepPrevious: true, pollMs: 30 * SECOND, staleMs: 0 },
  );
  // Only the server knows the kinds, so an address with an unknown one is corrected on its word.
  const isUnknownKind = list.error instanceof ApiError && Boolean(list.error.fields?.kind);
  useEffect(() => {
    if (isUnknownKind && kind !== 'all') update({ kind: 'all' });
  }, [isUnknownKind, kind, update]);
  const kinds = (list.data?.kinds ?? []).map((each) => ({ ...each, value: each.kind }));
  const all = list.data && kinds.reduce((sum, { count }) => sum + count, 0);
  const isFiltered = search !== '' || kind !== 'all' || filter.snoozed || filter.owner !== 'anyone';

  return (
    <Page
      title="Needs Attention"
      description="The most urgent is first. A row leaves by itself once it is put right."
      actions={
        <>
          <Link to={paths.incidents} className={buttonClass()}>
            Incidents
          </Link>
          <ExportButton
            name="needs-attention"
            columns={{ ...COLUMNS, ...(isStaff && STAFF_COLUMNS), ...(seesCosts && COST_COLUMNS) }}
            fetchPage={(paging) => callApi(listAttention, { ...filter, ...paging })}
          />
        </>
      }
    >
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          onChange={(next) => update({ search: next })}
          placeholder="Search by line or client..."
        />
        {isStaff && (
          <div className="flex flex-wrap gap-2">
            <Select
              label="Owner"
              options={OWNERS}
              value={owner}
              onChange={(next) => update({ owner: next })}
            />
            <Select
              label="Grouping"
              options={GROUPS}
              value={group}
              onChange={(next) => update({ group: next })}
            />
            <FilterButtons
              label="View"
              options={[
                { value: 'open', label: 'Open' },
                { value: 'snoozed', label: 'Snoozed', count: list.data?.snoozedCount },
              ]}
              value={view}
              onChange={(next) => update({ view: next, kind: 'all' })}
            />
          </div>
        )}
      </div>
      <QueryState query={list} errorTitle="Failed to load what needs attention">
        {({ items, groups, total, monthlyCosts, collectionProblem, page: shownPage }) => (
          <>
            {collectionProblem && (
              <Notice tone="warn" title={collectionProblem}>
                Lines whose status is unknown are not listed as down, throttled or obstructed.
              </Notice>
            )}
            <div className="flex min-w-0 flex-wrap items-center justify-between gap-2">
              <FilterButtons
                label="Problem"
                scrolls
                options={[{ value: 'all', label: 'All', count: all }, ...kinds]}
                value={kind}
                onChange={(next) => update({ kind: next })}
              />
              {monthlyCosts.length > 0 && (
                <p className="text-muted">
                  Unused and unassigned lines cost{' '}
                  <strong className="font-semibold text-ink">
                    {monthlyCosts
                      .map((each) => formatMoney(each.amount, each.currency))
                      .join(' + ')}
                  </strong>{' '}
                  a month
                </p>
              )}
            </div>
            {items.length === 0 ? (
              <Card>
                <EmptyState title={isFiltered ? 'Nothing matches' : 'Nothing needs attention'} />
              </Card>
            ) : (
              <AttentionList rows={items} groups={groups} />
            )}
            <Pagination
              page={shownPage}
              pageSize={pageSize}
              total={total}
              noun="rows"
              onPage={(next) => update({ page: next })}
              onPageSize={(next) => update({ pageSize: next })}
            />
          </>
        )}
      </QueryState>
    </Page>
  );
}
