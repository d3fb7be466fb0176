import { lazy, Suspense } from 'react';
import { useParams } from 'react-router-dom';
import { getIncident, type IncidentDetail } from '#shared/incidents/contracts';
import { SECOND } from '#shared/time/durations';
import { formatCount, formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { Loading, QueryState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { durationOf } from './duration';
import { IncidentActions } from './incident-actions';
import { IncidentLines } from './incident-lines';
import { Updates } from './updates';

const POLL_MS = 30 * SECOND;

function MissingMap() {
  return <Notice tone="bad" title="Error loading map" />;
}

// The map library is large, so the updates do not wait for it, or fail with it.
const IncidentMap = lazy(async () => {
  try {
    return { default: (await import('./incident-map')).IncidentMap };
  } catch {
    return { default: MissingMap };
  }
});

function Figures({ incident }: { incident: IncidentDetail }) {
  const { lineCount, downCount, startedAt, endedAt, endedBy, clients, owner } = incident;
  const isStaff = useCan('fleet:read');
  const lines = isStaff ? 'Lines' : 'Your lines';
  const ending = endedAt && `Ended ${formatDateTime(endedAt)}${endedBy ? ` by ${endedBy}` : ''}`;
  return (
    <StatGrid>
      {downCount === null ? (
        <Stat label={`${lines} affected`}>{formatCount(lineCount)}</Stat>
      ) : (
        <Stat label={`${lines} down`} tone={downCount > 0 ? 'bad' : undefined}>
          {formatCount(downCount)} of {formatCount(lineCount)}
        </Stat>
      )}
      <Stat label="Duration" note={ending ?? `Since ${formatDateTime(startedAt)}`}>
        {durationOf(incident)}
      </Stat>
      {isStaff && <Stat label="Clients">{formatCount(clients.length)}</Stat>}
      {isStaff && <Stat label="Owner">{owner?.name ?? 'No owner'}</Stat>}
    </StatGrid>
  );
}

export function IncidentPage() {
  const { incidentId = '' } = useParams();
  const query = useRead(getIncident, { incidentId }, { pollMs: POLL_MS, staleMs: 0 });
  const { data } = query;
  return (
    <Page
      title={data?.title ?? 'Incident'}
      beside={data && (data.endedAt ? <Badge>Ended</Badge> : <Badge tone="bad">Ongoing</Badge>)}
      back={{ to: paths.incidents, label: 'Incidents' }}
      actions={data && <IncidentActions incident={data} />}
    >
      <QueryState query={query} errorTitle="Failed to load the incident">
        {(incident) => (
          <>
            <Figures incident={incident} />
            <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
              <Updates incident={incident} />
              <section
                aria-label="Map of its lines, as they are now"
                className="relative isolate min-h-80 overflow-hidden rounded-lg border bg-surface"
              >
                <Suspense fallback={<Loading text="Loading map..." />}>
                  <IncidentMap key={incidentId} markers={incident.markers} />
                </Suspense>
              </section>
            </div>
            <IncidentLines incidentId={incidentId} pollMs={POLL_MS} />
          </>
        )}
      </QueryState>
    </Page>
  );
}
