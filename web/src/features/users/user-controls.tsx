import { useState } from 'react';
import { resendInvitation, resetAuthenticator, updateUser } from '#shared/users/contracts';
import type { ListedUser, Profile } from '#shared/users/contracts';
import { useCommand } from '../../lib/queries';
import { ActionMenu } from '../../ui/action-menu';
import { ConfirmDialog } from '../../ui/dialog';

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

export function UserActions({ user: { userId, email, enabled, signIn } }: { user: ListedUser }) {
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
            disabled: !enabled || signIn?.state === 'active',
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
