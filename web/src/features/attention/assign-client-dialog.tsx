import { assignLines } from '#shared/clients/contracts';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';

interface AssignClientDialogProps {
  serviceLineNumber: string;
  onClose(): void;
}

export function AssignClientDialog({ serviceLineNumber, onClose }: AssignClientDialogProps) {
  const form = useForm(assignLines, {
    initial: { serviceLineNumbers: [serviceLineNumber] },
    onDone: ({ results }) => results[0]?.error ?? onClose(),
  });
  const { clientId } = form.values;
  const refusal = form.result?.results[0]?.error;
  return (
    <FormDialog
      form={refusal ? { ...form, error: new Error(refusal) } : form}
      title={`Assign ${serviceLineNumber}`}
      description="From now. If the line had another client before, replace its WiFi config too."
      submitLabel="Assign"
      disabled={!clientId}
      onClose={onClose}
    >
      <ClientPicker
        value={clientId}
        onChange={(chosen) => form.set('clientId', chosen ?? '')}
        blank="Choose a client"
      />
    </FormDialog>
  );
}
