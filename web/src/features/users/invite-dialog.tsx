import type { Role } from '#shared/access/permissions';
import { inviteUser } from '#shared/users/contracts';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { ROLE_OPTIONS } from './role-options';

const ROLE_HINTS: Record<Role, string> = {
  client: "Sees only their own clients' lines. Add them to a client on that client's page.",
  tech_admin: 'Sees and operates every line, and manages clients. Cannot buy or end service.',
  admin: 'Can do everything, including billing, users and Starlink credentials.',
};

export function InviteDialog({ onClose }: { onClose(): void }) {
  const form = useForm(inviteUser, {
    initial: { email: '', role: 'client', viewOnly: false },
    toInput: (values) => ({ ...values, viewOnly: values.viewOnly && values.role === 'client' }),
    success: (user) => `Invitation sent to ${user.email}`,
    onDone: onClose,
  });
  const { role } = form.values;
  return (
    <FormDialog
      form={form}
      title="Invite User"
      description="They are sent a temporary password, which lasts 7 days."
      submitLabel="Send Invitation"
      onClose={onClose}
    >
      <TextInput form={form} name="email" label="Email" type="email" required />
      <TextInput form={form} name="fullName" label="Full Name" hint="Optional" />
      <SelectInput
        form={form}
        name="role"
        label="Role"
        hint={ROLE_HINTS[role]}
        options={ROLE_OPTIONS}
      />
      {role === 'client' && (
        <CheckboxInput
          form={form}
          name="viewOnly"
          label="View only: cannot reboot or change anything"
        />
      )}
    </FormDialog>
  );
}
