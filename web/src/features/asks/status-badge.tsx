import { ASK_STATUSES, type AskStatus } from '#shared/asks/ask';
import { Badge, type Tone } from '../../ui/badge';

const TONES: Record<AskStatus, Tone> = {
  open: 'warn',
  approved: 'info',
  delayed: 'warn',
  done: 'good',
  declined: 'bad',
  withdrawn: 'neutral',
  called_off: 'neutral',
};

export function AskStatusBadge({ status }: { status: AskStatus }) {
  return <Badge tone={TONES[status]}>{ASK_STATUSES[status]}</Badge>;
}
