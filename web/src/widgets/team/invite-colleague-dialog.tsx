import { isStaff } from '#shared/access/permissions';
import { INVITATION_DAYS, inviteToTeam } from '#shared/team/contracts';
import { useSession } from '../../lib/session';
import { FormDialog } from '../form/form';
import { RadioInput, TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';
import { useLevelOptions } from './levels';

export function InviteColleagueDialog({
  clientId,
  onClose,
}: {
  clientId: string;
  onClose(): void;
}) {
  const { profile } = useSession();
  const levels = useLevelOptions(clientId);
  const form = useForm(inviteToTeam, {
    initial: { clientId, email: '', level: 'operator' },
    success: ({ state }, { email }) => `${email.trim()} is ${state}`,
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Invite to the Team"
      description={
        isStaff(profile.role)
          ? 'They get this client at once. Someone new is e-mailed a temporary password.'
          : `They have ${INVITATION_DAYS} days to sign in and accept. Someone new is e-mailed a temporary password.`
      }
      submitLabel="Send Invitation"
      onClose={onClose}
    >
      <TextInput form={form} name="email" label="Email" type="email" autoComplete="off" />
      <RadioInput form={form} name="level" label="Level" options={levels} />
    </FormDialog>
  );
}
