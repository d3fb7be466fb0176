import { Link } from 'react-router-dom';
import * as z from 'zod';
import { titleOf, type AskSummary } from '#shared/asks/ask';
import { CLOSED_ASKS_LISTED, listAsks } from '#shared/asks/contracts';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan, useSession } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { FilterButtons } from '../../ui/filter-buttons';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { AskButton } from '../../widgets/asks/ask-button';
import { AskStatusBadge } from './status-badge';

const address = z.object({ ...listAddress(25), state: z.enum(['open', 'closed']).catch('open') });

const STATES = [
  { value: 'open', label: 'Open' },
  { value: 'closed', label: 'Closed' },
] as const;

const CLIENT: Column<AskSummary> = { header: 'Client', cell: (ask) => ask.clientName ?? 'None' };

const COLUMNS: Column<AskSummary>[] = [
  { header: 'Request', cell: (ask) => <RowLink to={paths.ask(ask.askId)} name={titleOf(ask)} /> },
  { header: 'Status', cell: (ask) => <AskStatusBadge status={ask.status} /> },
  CLIENT,
  {
    header: 'Asked By',
    cell: ({ askedBy, isInternal }) => (
      <>
        {askedBy} {isInternal && <Badge>Staff</Badge>}
      </>
    ),
  },
  { header: 'Last Change', cell: (ask) => <DateTime at={ask.updatedAt} /> },
];

export function AsksPage() {
  const [{ state, search, page, pageSize }, update] = useAddressState(address);
  const query = useRead(listAsks, { state, search, page, limit: pageSize }, { keepPrevious: true });
  const mayDecide = useCan('requests:manage');
  const seesPurchases = useCan('invoices:read');
  const hasOneClient = useSession().profile.clientIds.length === 1;
  return (
    <Page
      title="Service Requests"
      description="New sites, moves, plan changes, cancellations, top-ups and fault reports."
      actions={
        <>
          {seesPurchases && (
            <Link to={paths.purchases} className={buttonClass()}>
              Purchases
            </Link>
          )}
          {!mayDecide && <AskButton variant="primary" />}
        </>
      }
    >
      <Card>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <FilterButtons
            label="State"
            options={STATES}
            value={state}
            onChange={(value) => update({ state: value })}
          />
          <SearchBox
            value={search}
            placeholder="Search requests..."
            onChange={(value) => update({ search: value })}
          />
        </div>
        <PagedTable
          query={query}
          errorTitle="Failed to load the requests"
          summary={({ isPartial }) =>
            isPartial && (
              <p className="text-muted">Only the last {CLOSED_ASKS_LISTED} are listed.</p>
            )
          }
          label="Service requests"
          columns={COLUMNS.filter((column) => column !== CLIENT || !hasOneClient)}
          rowKey={(ask) => ask.askId}
          empty={
            <EmptyState title={search ? 'No request matches' : `No ${state} requests`}>
              {!search && "A request about a site is made from Line Actions on that site's page."}
            </EmptyState>
          }
          noun="requests"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
    </Page>
  );
}
