import { MAIL_STATUS_LABELS, type Mailing, type MailStatus } from '#shared/invoice-mail/mailing';
import { Badge, type Tone } from '../../ui/badge';

const TONES: Record<MailStatus, Tone> = {
  unconfirmed: 'warn',
  failed: 'bad',
  sent: 'good',
  delivered: 'good',
  bounced: 'bad',
};

export function MailBadge({ mailing }: { mailing: Mailing | null }) {
  if (!mailing) return <Badge>Not sent</Badge>;
  return <Badge tone={TONES[mailing.status]}>{MAIL_STATUS_LABELS[mailing.status]}</Badge>;
}
