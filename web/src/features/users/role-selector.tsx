import { useState } from 'react';
import type { Role } from '#shared/access/permissions';
import { ROLE_NAMES, updateUser, type Profile } from '#shared/users/contracts';
import { useCommand } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { Select } from '../../ui/controls';
import { ConfirmDialog } from '../../ui/dialog';
import { ROLE_OPTIONS } from './role-options';

const CONSEQUENCES: Record<Role, string> = {
  client: 'They will see only the lines of the clients that they are assigned to.',
  tech_admin: "Tech Admins see every client's lines and details, and can act on any line.",
  admin: "Admins can buy and end service, and change every other user's access, yours included.",
};

/** An arrow key changes a closed box's value, so every change is confirmed first. */
export function RoleSelector({ user: { userId, email, role } }: { user: Profile }) {
  const isSelf = useSession().profile.userId === userId;
  const [chosen, setChosen] = useState<Role | null>(null);
  const close = () => setChosen(null);
  const update = useCommand(updateUser, {
    success: 'User role updated successfully',
    failure: 'Failed to update user role',
  });
  return (
    <>
      <Select
        label={`Role of ${email}`}
        options={ROLE_OPTIONS}
        value={chosen ?? role}
        disabled={isSelf}
        onChange={(next: Role) => setChosen(next)}
      />
      {chosen && (
        <ConfirmDialog
          title={`Change ${email} from ${ROLE_NAMES[role]} to ${ROLE_NAMES[chosen]}?`}
          description={CONSEQUENCES[chosen]}
          confirmLabel={`Make ${ROLE_NAMES[chosen]}`}
          busy={update.isPending}
          onConfirm={() => update.mutate({ userId, role: chosen }, { onSettled: close })}
          onClose={close}
        />
      )}
    </>
  );
}
