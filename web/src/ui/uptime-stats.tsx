import type { ReactNode } from 'react';
import type { Uptime } from '#shared/outages/contracts';
import { formatSpan, formatUptimePercent, targetText } from '#shared/outages/uptime-text';
import { counted } from '../lib/format';
import { Stat, StatGrid } from './stat';

export function uptimeTone({ meetsTarget }: Uptime) {
  if (meetsTarget === null) return undefined;
  return meetsTarget ? 'good' : 'bad';
}

export function UptimeStats({ uptime, children }: { uptime: Uptime; children?: ReactNode }) {
  const { downMs, unknownMs, expectedMs, outageCount } = uptime;
  return (
    <StatGrid>
      <Stat label="Uptime" tone={uptimeTone(uptime)} note={targetText(uptime)}>
        {formatUptimePercent(uptime)}
      </Stat>
      <Stat label="Downtime" note={counted(outageCount, 'outage')}>
        {formatSpan(downMs)}
      </Stat>
      {expectedMs > 0 && (
        <Stat label="Off as expected" note="Counts as neither up nor down">
          {formatSpan(expectedMs)}
        </Stat>
      )}
      <Stat label="Not monitored" note="Counts as neither up nor down">
        {formatSpan(unknownMs)}
      </Stat>
      {children}
    </StatGrid>
  );
}
