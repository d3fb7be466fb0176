import type { LineDetail } from '#shared/fleet/contracts';
import { formatCycle } from '../../lib/cycles';
import { formatGb } from '../../lib/gigabytes';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Stat, StatGrid } from '../../ui/stat';
import { AllowanceMeter } from './allowance-meter';
import { formatDay } from './usage-format';
import { leadingCycle, useLineUsage } from './use-line-usage';

const FAMILIES = { metered: 'Metered plan', blocks: 'Data blocks' };

/** The cycle at a glance. The section further down reports loading and errors for both. */
export function UsageCard({ line }: { line: LineDetail }) {
  const { data } = useLineUsage(line.serviceLineNumber);
  const cycle = data && leadingCycle(data.cycles);
  if (!cycle) return null;
  const { plan } = data;
  const { forecastGb, allowanceGb } = cycle;

  return (
    <Card
      title={cycle.isCurrent ? 'Data Usage This Cycle' : 'Data Usage Last Cycle'}
      description={formatCycle(cycle)}
      actions={plan && <Badge>{FAMILIES[plan.family]}</Badge>}
    >
      <AllowanceMeter cycle={cycle} plan={plan} />
      <StatGrid>
        <Stat label="Total" note={cycle.isPartial ? 'Since the line became yours' : 'All data'}>
          {formatGb(cycle.totalGb)}
        </Stat>
        <Stat label="Billable" note="Priority and standard">
          {formatGb(cycle.billableGb)}
        </Stat>
        <Stat label="Allowance" note="Priority data">
          {allowanceGb === null ? 'None reported' : formatGb(allowanceGb)}
        </Stat>
        {cycle.isCurrent && (
          <Stat
            label="Forecast"
            note={
              forecastGb === null
                ? 'Needs a full day of usage'
                : `Billable by ${formatDay(cycle.endDate)}, at this rate`
            }
          >
            {forecastGb === null ? 'Not yet' : formatGb(forecastGb)}
          </Stat>
        )}
      </StatGrid>
    </Card>
  );
}
