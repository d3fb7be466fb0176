import { zodResolver } from '@hookform/resolvers/zod';
import { useForm, useWatch } from 'react-hook-form';
import type { Role } from '#shared/access/permissions';
import { inviteUser } from '#shared/users/contracts';
import { useCommand } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Dialog, FormActions } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { ROLE_OPTIONS } from './role-options';

const ROLE_HINTS: Record<Role, string> = {
  client: "Sees only their own clients' lines. Add them to a client on that client's page.",
  tech_admin: 'Sees and operates every line, and manages clients. Cannot buy or end service.',
  admin: 'Can do everything, including billing, users and Starlink credentials.',
};

export function InviteDialog({ onClose }: { onClose(): void }) {
  const form = useForm({
    resolver: zodResolver(inviteUser.input),
    defaultValues: { role: 'client', viewOnly: false },
  });
  const { errors } = form.formState;
  const role = useWatch({ control: form.control, name: 'role' });
  const invite = useCommand(inviteUser, { success: (user) => `Invitation sent to ${user.email}` });
  const submit = form.handleSubmit((values) => {
    const viewOnly = values.viewOnly && values.role === 'client';
    invite.mutate({ ...values, viewOnly }, { onSuccess: onClose });
  });
  return (
    <Dialog
      title="Invite User"
      description="They are sent a temporary password, which lasts 7 days."
      onClose={onClose}
    >
      <form noValidate onSubmit={submit} className="grid gap-4">
        <TextField
          label="Email"
          type="email"
          required
          error={errors.email?.message}
          {...form.register('email')}
        />
        <TextField
          label="Full Name"
          hint="Optional"
          error={errors.fullName?.message}
          {...form.register('fullName')}
        />
        <SelectField label="Role" hint={ROLE_HINTS[role]} {...form.register('role')}>
          {ROLE_OPTIONS.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
        {role === 'client' && (
          <Checkbox
            label="View only: cannot reboot or change anything"
            {...form.register('viewOnly')}
          />
        )}
        {invite.error && <Notice tone="bad">{invite.error.message}</Notice>}
        <FormActions busy={invite.isPending} onClose={onClose}>
          {' '}
          Send Invitation
        </FormActions>
      </form>
    </Dialog>
  );
}
