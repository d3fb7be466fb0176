import {
  answerInvitation,
  listOwnInvitations,
  type OwnInvitation,
} from '#shared/team/own-contracts';
import { LEVEL_NAMES } from '#shared/users/contracts';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';

function Invited({ clientId, clientName, level, invitedBy }: OwnInvitation) {
  const answer = useCommand(answerInvitation, { failure: 'Failed to answer the invitation' });
  const answering = (accept: boolean) => ({
    busy: answer.isPending && answer.variables.accept === accept,
    disabled: answer.isPending,
    onClick: () => answer.mutate({ clientId, accept }),
  });
  const buttons = (
    <div className="flex gap-2">
      <Button {...answering(false)}>Decline</Button>
      <Button variant="primary" {...answering(true)}>
        Accept
      </Button>
    </div>
  );
  return (
    <div className="mb-4">
      <Notice title={`Join ${clientName}?`} action={buttons}>
        {invitedBy} invites you as {LEVEL_NAMES[level]}.
      </Notice>
    </div>
  );
}

export function InvitationBanner() {
  const { data } = useRead(listOwnInvitations, {});
  return data?.items.map((invitation) => <Invited key={invitation.clientId} {...invitation} />);
}
