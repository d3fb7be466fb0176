import type { IncidentView } from '#shared/incidents/contracts';
import { useCan } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { DateTime } from '../../ui/date-time';

function Audience({ audience, clientName }: IncidentView['updates'][number]) {
  if (audience === 'staff') return <Badge>Staff only</Badge>;
  if (!clientName) return <Badge tone="info">All affected customers</Badge>;
  return <span className="font-medium text-accent">Only {clientName}</span>;
}

export function Updates({ incident: { updates } }: { incident: IncidentView }) {
  const isStaff = useCan('fleet:read');
  return (
    <Card title="Updates">
      {updates.length === 0 ? (
        <p className="text-muted">No update has been posted.</p>
      ) : (
        <ol className="grid grid-cols-1 gap-3">
          {updates.map((update) => (
            <li key={update.updateId} className="border-l-2 pl-3 wrap-anywhere">
              <p className="whitespace-pre-line">{update.text}</p>
              <p className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
                <DateTime at={update.at} />
                {update.by && <span>{update.by}</span>}
                {isStaff && <Audience {...update} />}
              </p>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
