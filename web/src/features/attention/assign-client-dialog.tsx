import { useState } from 'react';
import { assignLines } from '#shared/clients/contracts';
import { useCommand } from '../../lib/queries';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { ConfirmDialog } from '../../ui/dialog';

interface AssignClientDialogProps {
  serviceLineNumber: string;
  onClose(): void;
}

export function AssignClientDialog({ serviceLineNumber, onClose }: AssignClientDialogProps) {
  const [clientId, setClientId] = useState<string>();
  const assign = useCommand(assignLines);
  const refusal = assign.data?.results[0]?.error;
  return (
    <ConfirmDialog
      title={`Assign ${serviceLineNumber}`}
      description="From now. If the line had another client before, replace its WiFi config too."
      confirmLabel="Assign"
      busy={assign.isPending}
      disabled={!clientId}
      error={refusal ? new Error(refusal) : assign.error}
      onConfirm={() =>
        clientId &&
        assign.mutate(
          { clientId, serviceLineNumbers: [serviceLineNumber] },
          { onSuccess: ({ results }) => results[0]?.error ?? onClose() },
        )
      }
      onClose={onClose}
    >
      <ClientPicker value={clientId} onChange={setClientId} blank="Choose a client" />
    </ConfirmDialog>
  );
}
