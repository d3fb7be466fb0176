import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { listApiKeys, revokeApiKey, type ApiKey } from '#shared/api-keys/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatAgo, formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { useManagedClients } from '../../widgets/team/use-managed-clients';
import { NewKeyDialog } from './new-key-dialog';
import { SCOPE_LABELS } from './scope-labels';

const addressSchema = z.object(listAddress(25));

function RevokeDialog({ apiKey, onClose }: { apiKey: ApiKey; onClose(): void }) {
  const revoke = useCommand(revokeApiKey, { success: 'Key revoked' });
  return (
    <ConfirmDialog
      title={`Revoke ${apiKey.name}?`}
      description="Whatever uses it is refused from its next call. This cannot be undone."
      confirmLabel="Revoke"
      isDangerous
      busy={revoke.isPending}
      error={revoke.error}
      onConfirm={() => revoke.mutate({ keyId: apiKey.keyId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

function KeyName({ name, makerName, state }: ApiKey) {
  return (
    <div className="py-1 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2 font-medium">
        {name}
        {state === 'expired' && <Badge tone="bad">Expired</Badge>}
        {state === 'suspended' && <Badge tone="warn">Its maker lost access</Badge>}
      </p>
      <p className="text-xs text-muted">By {makerName}</p>
    </div>
  );
}

function columnsFor(onRevoke: (key: ApiKey) => void): Column<ApiKey>[] {
  return [
    { header: 'Name', cell: (row) => <KeyName {...row} /> },
    { header: 'For', cell: ({ clientName }) => clientName ?? 'The whole organisation' },
    {
      header: 'Scopes',
      cell: ({ scopes }) => scopes.map((scope) => SCOPE_LABELS[scope].label).join(', '),
    },
    { header: 'Limit', cell: ({ callsPerMinute }) => `${callsPerMinute} a minute` },
    {
      header: 'Last Used',
      cell: ({ lastUsedAt }) => (lastUsedAt ? formatAgo(lastUsedAt) : 'Never'),
    },
    {
      header: 'Expires',
      cell: ({ expiresAt }) => (expiresAt ? formatUtcDate(expiresAt) : 'Never'),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button aria-label={`Revoke ${row.name}`} onClick={() => onRevoke(row)}>
          Revoke
        </Button>
      ),
    },
  ];
}

export function ApiKeysPage() {
  const [{ search, page, pageSize: limit }, update] = useAddressState(addressSchema);
  const keys = useRead(listApiKeys, { search, page, limit }, { keepPrevious: true, staleMs: 0 });
  const { options, isForStaff } = useManagedClients();
  const [task, setTask] = useState<'new' | ApiKey | null>(null);
  const close = () => setTask(null);
  return (
    <Page
      title="API Keys"
      description="A key lets a script or another system in, without anyone's password."
      back={
        isForStaff
          ? { to: paths.configs, label: 'Back to Configurations' }
          : { to: paths.team, label: 'Back to Team' }
      }
      actions={
        <>
          <Link to={paths.apiReference} className={buttonClass()}>
            API Reference
          </Link>
          <Button
            variant="primary"
            icon={Plus}
            disabled={!isForStaff && options.length === 0}
            onClick={() => setTask('new')}
          >
            New Key
          </Button>
        </>
      }
    >
      <SearchBox
        value={search}
        onChange={(next) => update({ search: next })}
        placeholder="Search by name or maker..."
      />
      <PagedTable
        query={keys}
        errorTitle="Failed to load the API keys"
        label="API keys"
        columns={columnsFor(setTask)}
        rowKey={(row) => row.keyId}
        empty={
          search ? (
            'No keys match'
          ) : (
            <EmptyState title="No keys yet">
              Give each system a key of its own, so that you can revoke one alone.
            </EmptyState>
          )
        }
        noun="keys"
        pageSize={limit}
        onPaging={update}
      />
      {task === 'new' && <NewKeyDialog ownClients={options} onClose={close} />}
      {task && task !== 'new' && <RevokeDialog apiKey={task} onClose={close} />}
    </Page>
  );
}
