import { Link } from 'react-router-dom';
import { listIncidents } from '#shared/incidents/contracts';
import { MINUTE } from '#shared/time/durations';
import { counted, formatAgo, formatDateTime } from '../../lib/format';
import { unlessHinted } from '../../lib/hinted-polling';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { buttonClass } from '../../ui/button';
import { Notice } from '../../ui/notice';

/** A notice for each open incident that still has one of the user's, or a client's, lines down. */
export function OpenIncidents({ clientId }: { clientId?: string }) {
  const { data } = useRead(
    listIncidents,
    { clientId, limit: 5 },
    // A customer gets a hint of a new incident, but not of its updates.
    { pollMs: (known) => (known?.total === 0 ? unlessHinted(MINUTE)() : MINUTE) },
  );
  return data?.items
    .filter(({ downCount }) => downCount)
    .map(({ incidentId, title, startedAt, downCount, updates: [latest] }) => (
      <Notice
        key={incidentId}
        tone="warn"
        title={`${title}: ${counted(downCount ?? 0, 'site')} down`}
        action={
          <Link to={paths.incident(incidentId)} className={buttonClass()}>
            Open Incident
          </Link>
        }
      >
        <p className="text-muted">Since {formatDateTime(startedAt)}</p>
        {latest && (
          <p className="whitespace-pre-line">
            {latest.text} <span className="text-muted">({formatAgo(latest.at)})</span>
          </p>
        )}
      </Notice>
    ));
}
