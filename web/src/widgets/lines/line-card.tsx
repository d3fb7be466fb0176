import clsx from 'clsx';
import { Router, SatelliteDish, type LucideIcon } from 'lucide-react';
import { Link } from 'react-router-dom';
import type { LineSummary } from '#shared/fleet/contracts';
import type { Status } from '#shared/fleet/status';
import { formatAgo, formatDateTime, lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Badge } from '../../ui/badge';
import { StatusBadge } from './status-badge';

function Devices({
  icon: Icon,
  name,
  statuses,
}: {
  icon: LucideIcon;
  name: string;
  statuses: Status[];
}) {
  if (statuses.length === 0) return null;
  const online = statuses.filter((status) => status === 'online').length;
  const isKnown = !statuses.includes('unknown');
  const summary = `${name}: ${isKnown ? `${online} of ${statuses.length} online` : 'unknown'}`;
  const isPartlyDown = online < statuses.length && isKnown;
  return (
    <span
      role="img"
      aria-label={summary}
      title={summary}
      className={clsx('inline-flex items-center gap-1', isPartlyDown && 'text-bad')}
    >
      <Icon className="size-3.5" />
      {isKnown ? online : '?'}/{statuses.length}
    </span>
  );
}

function problemOf({ active, status, statusReason, lastSeenAt }: LineSummary): string | null {
  if (!active && status === 'offline' && lastSeenAt) return `Last seen ${formatAgo(lastSeenAt)}`;
  if (statusReason || status === 'online') return statusReason;
  return lastSeenAt ? `Offline since ${formatDateTime(lastSeenAt)}` : 'No readings yet';
}

/** What a card and a map popup both say about a line. */
export function LineDetails({ line }: { line: LineSummary }) {
  const problem = problemOf(line);
  return (
    <div className="grid min-w-0 flex-1 grid-cols-1 gap-0.5">
      <div className="flex items-center gap-2">
        <span className="min-w-0 flex-1 truncate font-medium" title={lineName(line)}>
          {lineName(line)}
        </span>
        {!line.active && <Badge>Inactive</Badge>}
        <StatusBadge status={line.status} impairment={line.impairment} />
      </div>
      <p className="truncate font-mono text-xs text-muted">
        {[line.serviceLineNumber, ...line.kitSerials].join(' · ')}
      </p>
      <div className="flex items-center gap-3 text-xs text-muted">
        <span className="min-w-0 flex-1 truncate" title={line.address ?? undefined}>
          {line.address ?? 'No address'}
          {line.latitude === null && ' · not on the map'}
        </span>
        <Devices icon={SatelliteDish} name="Terminals" statuses={line.terminalStatuses} />
        <Devices icon={Router} name="Routers" statuses={line.routerStatuses} />
      </div>
      {problem && <p className="text-xs">{problem}</p>}
    </div>
  );
}

export function LineCard({ line }: { line: LineSummary }) {
  return (
    <Link
      to={paths.line(line.serviceLineNumber)}
      className="flex min-w-0 flex-1 px-3 py-2 -outline-offset-2 hover:bg-raised/60"
    >
      <LineDetails line={line} />
    </Link>
  );
}
