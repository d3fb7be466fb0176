import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';
import { toast } from 'sonner';
import { ApiError } from '#shared/api/errors';
import {
  clientInputSchema,
  createClient,
  updateClient,
  type Client,
} from '#shared/clients/contracts';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { TextAreaField } from '../../ui/controls';
import { Dialog, DialogActions } from '../../ui/dialog';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';

function nameProblem(error: Error | null): string | undefined {
  return error instanceof ApiError ? error.fields?.name : undefined;
}

/** Edits `client`, or adds one. */
export function ClientFormDialog({ client, onClose }: { client?: Client; onClose(): void }) {
  const form = useForm({ resolver: zodResolver(clientInputSchema), defaultValues: client });
  const { errors } = form.formState;
  const create = useCommand(createClient, { success: 'Client created successfully' });
  const update = useCommand(updateClient, { success: 'Client updated successfully' });
  const { error, isPending } = client ? update : create;

  const outcome = {
    onSuccess: onClose,
    onError: (cause: Error) => {
      const message = nameProblem(cause);
      if (message) form.setError('name', { message }, { shouldFocus: true });
    },
  };
  const submit = form.handleSubmit(
    (details) =>
      client
        ? update.mutate({ ...details, clientId: client.clientId }, outcome)
        : create.mutate(details, outcome),
    // This one fades: the errors themselves stay beside their fields.
    () => toast.error('Please fix the form errors'),
  );

  return (
    <Dialog title={client ? 'Edit Client' : 'Add Client'} onClose={onClose}>
      <form noValidate onSubmit={submit} className="grid gap-4">
        <TextField
          label="Name"
          required
          maxLength={200}
          error={errors.name?.message}
          {...form.register('name')}
        />
        <TextField
          label="Contact Email"
          type="email"
          maxLength={254}
          error={errors.contactEmail?.message}
          {...form.register('contactEmail')}
        />
        <TextField
          label="Contact Phone"
          type="tel"
          maxLength={40}
          error={errors.contactPhone?.message}
          {...form.register('contactPhone')}
        />
        <TextAreaField
          label="Notes"
          hint="Only staff see these."
          maxLength={2000}
          error={errors.notes?.message}
          {...form.register('notes')}
        />
        {error && !nameProblem(error) && <Notice tone="bad">{error.message}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={isPending}>
            {client ? 'Save Changes' : 'Create Client'}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
