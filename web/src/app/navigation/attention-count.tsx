import { listAttention } from '#shared/attention/contracts';
import { MINUTE } from '#shared/time/durations';
import { formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';

/** The open rows of Needs Attention, in the colour of the most urgent. */
export function AttentionCount() {
  const { data } = useRead(listAttention, { limit: 1 }, { pollMs: 2 * MINUTE });
  const [mostUrgent] = data?.items ?? [];
  if (!data || !mostUrgent) return null;
  return <Badge tone={mostUrgent.severity}>{formatCount(data.total)}</Badge>;
}
