import { getReportMail, setReportMail, type ReportMail } from '#shared/service-report/contracts';
import { monthName } from '#shared/statements/calendar';
import { useCommand, useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { Switch } from '../../ui/controls';

const OUTCOMES: Partial<Record<NonNullable<ReportMail['last']>['status'], string>> = {
  failed: 'could not be sent',
  unconfirmed: 'may not have been sent',
  bounced: 'was refused by your mail server',
};

function hintOf({ nextMonth, last }: ReportMail, email: string): string {
  const next = nextMonth ? ` The next is for ${monthName(nextMonth)}.` : '';
  const outcome = last && `${monthName(last.month)}'s ${OUTCOMES[last.status] ?? 'was sent'}.`;
  return `To ${email} on the 2nd, as PDF and CSV.${next} ${outcome ?? ''}`;
}

export function MailSwitch({ clientId }: { clientId: string }) {
  const { email } = useSession().profile;
  const mail = useRead(getReportMail, { clientId }).data;
  const set = useCommand(setReportMail, { failure: 'Failed to save your choice' });
  if (!mail || !(mail.canSend || mail.isOn)) return null;
  return (
    <Switch
      label="E-mail me this report each month"
      hint={<span className="wrap-anywhere">{hintOf(mail, email)}</span>}
      checked={mail.isOn}
      disabled={set.isPending}
      onChange={(isOn) => set.mutate({ clientId, isOn })}
    />
  );
}
