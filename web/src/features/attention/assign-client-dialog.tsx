import { useState } from 'react';
import { assignLines, listClients } from '#shared/clients/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { ConfirmDialog } from '../../ui/dialog';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';

interface AssignClientDialogProps {
  serviceLineNumber: string;
  onClose(): void;
}

export function AssignClientDialog({ serviceLineNumber, onClose }: AssignClientDialogProps) {
  const [search, setSearch] = useState('');
  const [clientId, setClientId] = useState('');
  const clients = useRead(listClients, { search, limit: 200 }, { keepPrevious: true });
  const assign = useCommand(assignLines);
  const refusal = assign.data?.results[0]?.error;
  const isChosen = clients.data?.items.some((client) => client.clientId === clientId);
  return (
    <ConfirmDialog
      title={`Assign ${serviceLineNumber}`}
      description="From now. If the line had another client before, replace its WiFi config too."
      confirmLabel="Assign"
      busy={assign.isPending}
      disabled={!isChosen}
      error={refusal ? new Error(refusal) : assign.error}
      onConfirm={() =>
        assign.mutate(
          { clientId, serviceLineNumbers: [serviceLineNumber] },
          { onSuccess: ({ results }) => results[0]?.error ?? onClose() },
        )
      }
      onClose={onClose}
    >
      <SearchBox
        value={search}
        onChange={setSearch}
        placeholder="Search clients..."
        className="w-full"
      />
      <QueryState query={clients} errorTitle="Failed to load clients">
        {({ items }) => (
          <SelectField
            label="Client"
            value={clientId}
            onChange={(event) => setClientId(event.target.value)}
          >
            <option value="">{items.length > 0 ? 'Choose...' : 'No clients found'}</option>
            {items.map((client) => (
              <option key={client.clientId} value={client.clientId}>
                {client.name}
              </option>
            ))}
          </SelectField>
        )}
      </QueryState>
    </ConfirmDialog>
  );
}
