import { Columns2, Maximize2, Plus, Upload } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { listClients } from '#shared/clients/contracts';
import { exportClients, type ExportRow } from '#shared/imports/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { readStored, store } from '../../lib/browser-storage';
import type { CsvColumns } from '../../lib/csv';
import { formatCount } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useNewDialog } from '../../lib/use-new-dialog';
import { Button, buttonClass } from '../../ui/button';
import { ExportButton } from '../../ui/export-button';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';
import { Page } from '../../ui/page';
import { Pagination } from '../../ui/pagination';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { AssignLinesDialog } from './assign-lines-dialog';
import { ClientFormDialog } from './client-form-dialog';
import { ClientSummary } from './client-summary';
import { ClientTable, type ClientAction } from './client-table';
import { DeleteClientDialog } from './delete-client-dialog';
import { SplitView } from './split-view';

const PAGE_SIZES = [10, 25, 50, 100];
const PAGE_SIZE_KEY = 'clients-page-size';
const pageSizeSchema = z.coerce.number().refine((size) => PAGE_SIZES.includes(size));

const addressSchema = z.object({
  ...listAddress(25),
  pageSize: pageSizeSchema.optional().catch(undefined),
  view: z.enum(['full', 'split']).catch('full'),
  client: z.string().catch(''),
});

const CSV_COLUMNS: CsvColumns<ExportRow> = {
  Name: (client) => client.name,
  Email: (client) => client.contactEmail,
  Phone: (client) => client.contactPhone,
  Notes: (client) => client.notes,
  'Service Lines': (client) => client.lineCount,
  'Service Line Number': (client) => client.serviceLineNumber,
  'Effective Date': (client) => client.effectiveDate,
};

const DIALOGS = { assign: AssignLinesDialog, edit: ClientFormDialog, delete: DeleteClientDialog };

export function ClientsPage() {
  const [address, setAddress] = useAddressState(addressSchema);
  const { search, page, view } = address;
  const pageSize = address.pageSize ?? readStored(PAGE_SIZE_KEY, pageSizeSchema) ?? 25;
  const clients = useRead(
    listClients,
    { search, page, limit: pageSize },
    { keepPrevious: true, pollMs: STATUS_POLL_MS },
  );
  const [isAdding, setIsAdding] = useNewDialog();
  const [action, setAction] = useState<ClientAction | null>(null);
  const ActionDialog = action && DIALOGS[action.kind];
  const isSplit = view === 'split';

  const addButton = (label: string) => (
    <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
      {label}
    </Button>
  );
  const noClients = (
    <EmptyState title="No Clients Yet">
      Get started by creating your first client
      {addButton('Add Your First Client')}
    </EmptyState>
  );
  const list = (
    <div className="grid grid-cols-1 content-start gap-4">
      <SearchBox
        value={search}
        onChange={(text) => setAddress({ search: text })}
        placeholder="Search by client name, email, or phone..."
        className="w-full max-w-96"
      />
      <QueryState query={clients} errorTitle="Error loading clients:">
        {({ items, total, page: shownPage }) => (
          <>
            <ClientTable
              clients={items}
              empty={search ? 'No clients found matching your search.' : noClients}
              onAction={setAction}
              picking={
                isSplit
                  ? { clientId: address.client, onPick: (client) => setAddress({ client, page }) }
                  : undefined
              }
            />
            <Pagination
              noun="clients"
              page={shownPage}
              pageSize={pageSize}
              pageSizes={PAGE_SIZES}
              total={total}
              onPage={(next) => setAddress({ page: next })}
              onPageSize={(size) => {
                store(PAGE_SIZE_KEY, size);
                setAddress({ pageSize: size });
              }}
            />
          </>
        )}
      </QueryState>
    </div>
  );

  return (
    <Page
      title="Clients"
      description={
        clients.data && `Assigned Service Lines (${formatCount(clients.data.assignedLines)})`
      }
      actions={
        <>
          <Button
            icon={isSplit ? Maximize2 : Columns2}
            onClick={() => setAddress({ view: isSplit ? 'full' : 'split', client: '', page })}
          >
            {isSplit ? 'Back to full view' : 'Split view'}
          </Button>
          <Link to={paths.importClients} className={buttonClass()}>
            <Upload aria-hidden className="size-4" />
            Import CSV
          </Link>
          <ExportButton
            name="clients"
            columns={CSV_COLUMNS}
            fetchPage={(paging) => callApi(exportClients, { search, ...paging })}
          />
          {addButton('Add Client')}
        </>
      }
    >
      {isSplit ? (
        <SplitView
          list={list}
          details={<ClientSummary key={address.client} clientId={address.client} />}
        />
      ) : (
        list
      )}
      {isAdding && <ClientFormDialog onClose={() => setIsAdding(false)} />}
      {action && ActionDialog && (
        <ActionDialog
          client={action.client}
          onClose={() => setAction(null)}
          onDeleted={() =>
            address.client === action.client.clientId && setAddress({ client: '', page })
          }
        />
      )}
    </Page>
  );
}
