import { useState } from 'react';
import { resendInvitation, resetAuthenticator, updateUser } from '#shared/users/contracts';
import type { Profile } from '#shared/users/contracts';
import { useCommand } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { ActionMenu } from '../../ui/action-menu';
import { Select } from '../../ui/controls';
import { ConfirmDialog } from '../../ui/dialog';
import { ROLE_OPTIONS } from './role-options';

export function RoleSelector({ user: { userId, email, role } }: { user: Profile }) {
  const isSelf = useSession().profile.userId === userId;
  const [isAsking, setIsAsking] = useState(false);
  const update = useCommand(updateUser, {
    success: 'User role updated successfully',
    failure: 'Failed to update user role',
  });
  const makeAdmin = () =>
    update.mutate({ userId, role: 'admin' }, { onSettled: () => setIsAsking(false) });
  return (
    <>
      <Select
        label={`Role of ${email}`}
        options={ROLE_OPTIONS}
        value={(update.isPending && update.variables.role) || role}
        disabled={isSelf || update.isPending}
        onChange={(next) =>
          next === 'admin' ? setIsAsking(true) : update.mutate({ userId, role: next })
        }
      />
      {isAsking && (
        <ConfirmDialog
          title={`Make ${email} an admin?`}
          description="Admins can buy and end service, and change every other user's access, yours included."
          confirmLabel="Make Admin"
          busy={update.isPending}
          onConfirm={makeAdmin}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}

export function ViewOnlySwitch({ user: { userId, email, viewOnly } }: { user: Profile }) {
  const update = useCommand(updateUser, {
    success: (user) =>
      `${user.email} ${user.viewOnly ? 'can now only view' : 'can now operate'} their lines`,
    failure: 'Failed to update user',
  });
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={`View only for ${email}`}
      checked={update.isPending ? !viewOnly : viewOnly}
      disabled={update.isPending}
      onChange={() => update.mutate({ userId, viewOnly: !viewOnly })}
      className="block size-4 accent-action"
    />
  );
}

export function UserActions({ user: { userId, email, enabled } }: { user: Profile }) {
  const [asking, setAsking] = useState<'disable' | 'reset' | null>(null);
  const close = () => setAsking(null);
  const update = useCommand(updateUser, {
    success: (user) => (user.enabled ? 'User enabled' : 'User disabled'),
    failure: 'Failed to update user',
  });
  const reset = useCommand(resetAuthenticator, {
    success: 'Authenticator reset',
    failure: 'Failed to reset the authenticator',
  });
  const resend = useCommand(resendInvitation, {
    success: `Invitation sent to ${email}`,
    failure: 'Failed to resend the invitation',
  });
  return (
    <>
      <ActionMenu
        label={`Actions for ${email}`}
        items={[
          {
            label: 'Resend invitation',
            disabled: !enabled,
            onSelect: () => resend.mutate({ userId }),
          },
          { label: 'Reset authenticator', onSelect: () => setAsking('reset') },
          enabled
            ? { label: 'Disable', isDangerous: true, onSelect: () => setAsking('disable') }
            : { label: 'Enable', onSelect: () => update.mutate({ userId, enabled: true }) },
        ]}
      />
      {asking === 'disable' && (
        <ConfirmDialog
          title={`Disable ${email}?`}
          description="They lose access at once. Their role and clients are kept, and you can enable them again."
          confirmLabel="Disable"
          isDangerous
          busy={update.isPending}
          onConfirm={() => update.mutate({ userId, enabled: false }, { onSettled: close })}
          onClose={close}
        />
      )}
      {asking === 'reset' && (
        <ConfirmDialog
          title={`Reset the authenticator of ${email}?`}
          description="First make sure that the request came from them. They will be signed out, and can then sign in without it."
          confirmLabel="Reset"
          isDangerous
          busy={reset.isPending}
          onConfirm={() => reset.mutate({ userId }, { onSettled: close })}
          onClose={close}
        />
      )}
    </>
  );
}
