import { UserPlus } from 'lucide-react';
import { useState } from 'react';
import {
  inviteToTeam,
  removeMember,
  setMemberLevel,
  withdrawInvitation,
  type Invitation,
  type Member,
} from '#shared/team/contracts';
import { LEVEL_NAMES } from '#shared/users/contracts';
import { formatUtcDate } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { InviteColleagueDialog } from '../../widgets/team/invite-colleague-dialog';
import { useLevelOptions } from '../../widgets/team/levels';

type Person = Member | Invitation;
type Task = { kind: 'invite' } | { kind: 'level' | 'remove'; member: Member };

interface MemberDialogProps {
  clientId: string;
  member: Member;
  onClose(): void;
}

function LevelDialog({ clientId, member: { userId, email, level }, onClose }: MemberDialogProps) {
  const levels = useLevelOptions(clientId, level);
  const form = useForm(setMemberLevel, {
    initial: { clientId, userId, level },
    success: 'Level changed',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Change Level"
      description={email}
      submitLabel="Save"
      onClose={onClose}
    >
      <RadioInput form={form} name="level" label="Level" options={levels} />
    </FormDialog>
  );
}

function RemoveDialog({ clientId, member: { userId, email }, onClose }: MemberDialogProps) {
  const remove = useCommand(removeMember, { success: 'Removed from the team' });
  return (
    <ConfirmDialog
      title={`Remove ${email}?`}
      description="They lose these sites and their notices at once, and API keys that they made for them stop."
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ clientId, userId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

function InvitationActions({ clientId, email, level }: Invitation & { clientId: string }) {
  const { profile } = useSession();
  const renew = useCommand(inviteToTeam, {
    success: profile.role === 'client' ? 'Invitation renewed' : 'Added to the team',
    failure: 'Failed to invite',
  });
  const withdraw = useCommand(withdrawInvitation, {
    success: 'Invitation withdrawn',
    failure: 'Failed to withdraw the invitation',
  });
  return (
    <ActionMenu
      label={`Actions for ${email}`}
      items={[
        {
          label: profile.role === 'client' ? 'Invite Again' : 'Add Now',
          onSelect: () => renew.mutate({ clientId, email, level }),
        },
        {
          label: 'Withdraw',
          isDangerous: true,
          onSelect: () => withdraw.mutate({ clientId, email }),
        },
      ]}
    />
  );
}

function Standing({ person }: { person: Person }) {
  if (!('userId' in person)) {
    return <Badge tone="warn">Invited, until {formatUtcDate(person.expiresAt)}</Badge>;
  }
  if (!person.enabled) return <Badge>Disabled</Badge>;
  return person.viewOnly ? <Badge>Held at view only</Badge> : <Badge tone="good">Member</Badge>;
}

function Name({ person }: { person: Person }) {
  const fullName = 'userId' in person && person.fullName;
  return (
    <div className="py-1 wrap-anywhere">
      <p className="font-medium">{fullName || person.email}</p>
      {fullName && <p className="text-xs text-muted">{person.email}</p>}
    </div>
  );
}

interface MembersProps {
  clientId: string;
  members: Member[];
  invitations: Invitation[];
}

export function Members({ clientId, members, invitations }: MembersProps) {
  const { profile } = useSession();
  const [task, setTask] = useState<Task | null>(null);
  const dialog = { clientId, onClose: () => setTask(null) };

  const actionsOf = (person: Person) => {
    if (!('userId' in person)) return <InvitationActions clientId={clientId} {...person} />;
    if (person.userId === profile.userId) return <span className="text-muted">You</span>;
    const start = (kind: 'level' | 'remove') => () => setTask({ kind, member: person });
    return (
      <ActionMenu
        label={`Actions for ${person.email}`}
        items={[
          { label: 'Change Level', onSelect: start('level') },
          { label: 'Remove', isDangerous: true, onSelect: start('remove') },
        ]}
      />
    );
  };
  const columns: Column<Person>[] = [
    { header: 'Person', cell: (person) => <Name person={person} /> },
    { header: 'Level', cell: ({ level }) => LEVEL_NAMES[level] },
    { header: 'Status', cell: (person) => <Standing person={person} /> },
    { header: 'Actions', align: 'right', cell: actionsOf },
  ];
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-muted">Who can see these sites, and how much each may do.</p>
        <Button variant="primary" icon={UserPlus} onClick={() => setTask({ kind: 'invite' })}>
          Invite
        </Button>
      </div>
      <DataTable
        label="People"
        columns={columns}
        rows={[...members, ...invitations]}
        rowKey={(person) => ('userId' in person ? person.userId : person.email)}
        empty="Nobody is in this team yet"
      />
      {task?.kind === 'invite' && <InviteColleagueDialog {...dialog} />}
      {task?.kind === 'level' && <LevelDialog {...dialog} member={task.member} />}
      {task?.kind === 'remove' && <RemoveDialog {...dialog} member={task.member} />}
    </>
  );
}
