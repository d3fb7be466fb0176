import { CircleCheck } from 'lucide-react';
import { Link } from 'react-router-dom';
import type { AttentionRow } from '#shared/attention/contracts';
import { listClientProblems } from '#shared/client-figures/contracts';
import type { Client } from '#shared/clients/contracts';
import { MINUTE } from '#shared/time/durations';
import { formatCount } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { QueryState } from '../../ui/query-state';

function Problem({ row }: { row: AttentionRow }) {
  const { severity, label, subject, detail, action, acknowledgement } = row;
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1.5 py-2">
      <div className="grid min-w-0 flex-1 basis-72 gap-0.5 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          <Badge tone={severity}>{label}</Badge>
          {subject.name}
        </p>
        <p className="text-muted">{detail}</p>
        {acknowledgement && <p className="text-xs text-muted">Noted by {acknowledgement.by}</p>}
      </div>
      <Link
        to={action.to}
        aria-label={`${action.label}: ${subject.name}`}
        className={buttonClass()}
      >
        {action.label}
      </Link>
    </li>
  );
}

export function OpenProblems({ client: { clientId, name } }: { client: Client }) {
  const query = useRead(listClientProblems, { clientId }, { pollMs: MINUTE });
  const all = `${paths.attention}?${new URLSearchParams({ search: name })}`;
  return (
    <Card title="Open Problems">
      <QueryState query={query} errorTitle="Failed to load the open problems">
        {({ items, total, snoozedCount, collectionProblem }) => (
          <>
            {collectionProblem && <p className="text-warn">{collectionProblem}</p>}
            {total > 0 && (
              <ul className="-my-2 divide-y">
                {items.map((row) => (
                  <Problem key={row.rowId} row={row} />
                ))}
              </ul>
            )}
            {total === 0 && !collectionProblem && (
              <p className="flex items-center gap-2 text-muted">
                <CircleCheck aria-hidden className="size-4 text-good" />
                Nothing needs attention now.
              </p>
            )}
            {(total > items.length || snoozedCount > 0) && (
              <Link to={all} className="self-start text-accent hover:underline">
                {formatCount(total)} open and {formatCount(snoozedCount)} snoozed in Needs Attention
              </Link>
            )}
          </>
        )}
      </QueryState>
    </Card>
  );
}
