import { endMaintenance, getDowntime, type Downtime } from '#shared/downtime/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { MINUTE } from '#shared/time/durations';
import { formatDateTime } from '../../lib/format';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { describeSchedule } from './schedule-text';

interface WindowProps {
  serviceLineNumber: string;
  planned: Downtime['windows'][number];
}

function Maintenance({ serviceLineNumber, planned: { windowId, from, to, reason } }: WindowProps) {
  const end = useCommand(endMaintenance, {
    success: 'Maintenance called off',
    failure: 'Failed to call off the maintenance',
  });
  const action = useCanCall(endMaintenance) && (
    <Button busy={end.isPending} onClick={() => end.mutate({ serviceLineNumber, windowId })}>
      Call Off
    </Button>
  );
  return (
    <Notice title={`Maintenance: ${reason}`} action={action}>
      {formatDateTime(from)} to {formatDateTime(to)}
    </Notice>
  );
}

/** When a line may be off. Nothing, for one that should always be on. */
export function ExpectedDowntime({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const { data } = useRead(getDowntime, { serviceLineNumber }, { pollMs: 5 * MINUTE });
  if (!data) return null;
  return (
    <>
      {data.schedule.type !== 'always' && (
        <Notice title="Operating hours">{describeSchedule(data.schedule)}</Notice>
      )}
      {data.windows.map((planned) => (
        <Maintenance key={planned.windowId} {...{ serviceLineNumber, planned }} />
      ))}
    </>
  );
}
