import type { AuditRow } from '#shared/audit/contracts';
import { Badge } from '../../ui/badge';

export const RESULT_LOOKS = {
  succeeded: { label: 'Succeeded', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  pending: { label: 'Unconfirmed', tone: 'warn' },
} as const;

export function ResultBadge({ result }: Pick<AuditRow, 'result'>) {
  const { label, tone } = RESULT_LOOKS[result];
  return <Badge tone={tone}>{label}</Badge>;
}
