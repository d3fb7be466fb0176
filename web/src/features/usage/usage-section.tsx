import { RefreshCw } from 'lucide-react';
import * as z from 'zod';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLineUsageSync, refreshLineUsage } from '#shared/usage/contracts';
import { formatCycle } from '../../lib/cycles';
import { useAddressState } from '../../lib/address-state';
import { formatDateTime } from '../../lib/format';
import { useCommand, useRead } from '../../lib/queries';
import { useCanFor } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { EmptyState, QueryState } from '../../ui/query-state';
import { AllowanceMeter } from './allowance-meter';
import { CycleUsage } from './cycle-usage';
import { leadingCycle, USAGE_FRESHNESS, useLineUsage } from './use-line-usage';

const FAMILIES = { metered: 'Metered plan', blocks: 'Data blocks' };
const addressSchema = z.object({ cycle: z.string().catch('') });

export function UsageSection({ line }: { line: LineDetail }) {
  const { serviceLineNumber } = line;
  const [address, setAddress] = useAddressState(addressSchema);
  const usage = useLineUsage(serviceLineNumber);
  const syncedAt = useRead(getLineUsageSync, { serviceLineNumber }, USAGE_FRESHNESS).data?.syncedAt;
  const mayRefresh = useCanFor('lines:operate', line.clientId);
  const refresh = useCommand(refreshLineUsage, {
    success: 'Usage data refreshed successfully',
    failure: 'Failed to refresh usage data',
  });

  const cycles = usage.data?.cycles ?? [];
  const cycle = cycles.find((each) => each.startDate === address.cycle) ?? leadingCycle(cycles);
  const options = cycles.map((each) => ({
    value: each.startDate,
    label: formatCycle(each) + (each.isCurrent ? ' (current)' : ''),
  }));

  return (
    <Card
      title="Data Usage"
      description={syncedAt && `Synced with Starlink ${formatDateTime(syncedAt)}`}
      actions={
        <>
          {usage.data?.plan && <Badge>{FAMILIES[usage.data.plan.family]}</Badge>}
          {cycle && (
            <Select
              label="Billing cycle"
              options={options}
              value={cycle.startDate}
              onChange={(start) => setAddress({ cycle: start })}
            />
          )}
          {mayRefresh && (
            <Button
              icon={RefreshCw}
              busy={refresh.isPending}
              onClick={() => refresh.mutate({ serviceLineNumber })}
            >
              Refresh Data
            </Button>
          )}
        </>
      }
    >
      <QueryState query={usage} errorTitle="Error loading data usage">
        {({ plan }) =>
          cycle ? (
            <>
              <AllowanceMeter cycle={cycle} plan={plan} />
              <CycleUsage line={line} cycle={cycle} />
            </>
          ) : (
            <EmptyState title="No data usage information available for this service line." />
          )
        }
      </QueryState>
    </Card>
  );
}
