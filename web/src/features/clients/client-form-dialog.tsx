import { toast } from 'sonner';
import { createClient, updateClient, type Client } from '#shared/clients/contracts';
import { FormDialog } from '../../widgets/form/form';
import { TextAreaInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

/** Edits `client`, or adds one. */
export function ClientFormDialog({ client, onClose }: { client?: Client; onClose(): void }) {
  // Also gives an update its `clientId`, and the details that the edit began from.
  const initial = client && { ...client, shown: client };
  const form = useForm(client ? updateClient : createClient, {
    initial,
    success: client ? 'Client updated successfully' : 'Client created successfully',
    // This one fades: the errors themselves stay beside their fields.
    onInvalid: () => toast.error('Please fix the form errors'),
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={client ? 'Edit Client' : 'Add Client'}
      submitLabel={client ? 'Save Changes' : 'Create Client'}
      onClose={onClose}
    >
      <TextInput form={form} name="name" label="Name" required maxLength={200} />
      <TextInput
        form={form}
        name="contactEmail"
        label="Contact Email"
        type="email"
        maxLength={254}
      />
      <TextInput form={form} name="contactPhone" label="Contact Phone" type="tel" maxLength={40} />
      <TextInput
        form={form}
        name="externalId"
        label="External ID"
        hint="Its id in your CRM or accounting system."
        maxLength={100}
      />
      <TextAreaInput
        form={form}
        name="notes"
        label="Notes"
        hint="Only staff see these."
        maxLength={2000}
      />
    </FormDialog>
  );
}
