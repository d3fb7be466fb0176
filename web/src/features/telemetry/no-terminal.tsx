import type { LineDetail } from '#shared/fleet/contracts';
import { lineName } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Facts } from '../../ui/stat';

export function NoTerminal({ line }: { line: LineDetail }) {
  if (line.status === 'suspended') {
    return (
      <Card
        title="Suspended for Non-payment"
        description="Its terminals are detached until service is restored, so there is no telemetry to show. Leave the dish installed and powered."
      />
    );
  }
  return (
    <Card
      title="Terminal Data Unavailable"
      description="Starlink lists no terminal on this service line, so there is no telemetry to show."
      actions={
        <>
          <Badge tone="warn">Incomplete Data</Badge>
          {line.active && <Badge tone="good">Service Line Active</Badge>}
        </>
      }
    >
      <Facts
        facts={[
          ['Service line', line.serviceLineNumber],
          ['Name', lineName(line)],
          ['Client', line.clientName ?? 'Unassigned'],
        ]}
      />
      <p className="text-muted">If a terminal should be on this line, please contact support.</p>
    </Card>
  );
}
