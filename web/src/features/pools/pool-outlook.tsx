import type { Pool } from '#shared/pools/contracts';
import { formatUtcDate } from '../../lib/format';
import { Badge } from '../../ui/badge';

export function PoolOutlook({ pool }: { pool: Pool }) {
  const { isOutOfData, runsOutAt, forecastGb, hasAutomaticTopUp } = pool;
  if (isOutOfData) return <Badge tone="bad">Out of data</Badge>;
  if (forecastGb === null) return <Badge>Too early to forecast</Badge>;
  if (runsOutAt === null) return <Badge tone="good">On track</Badge>;
  const event = hasAutomaticTopUp ? 'Tops up' : 'Runs out';
  return <Badge tone="warn">{`${event} about ${formatUtcDate(runsOutAt)}`}</Badge>;
}
