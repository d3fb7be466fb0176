import clsx from 'clsx';
import { Check, Pencil, UserRound } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { reopenRow, type Acknowledgement, type AttentionRow } from '#shared/attention/contracts';
import { formatMoney } from '#shared/money/money';
import { formatAgo, formatDateTime } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import { CopyId } from '../../ui/copy-id';
import { AssignClientDialog } from './assign-client-dialog';
import { AcknowledgeDialog, OwnerDialog } from './row-dialogs';
import { rowName } from './row-name';

function Note({ rowId, note, by, at, snoozedUntil }: Acknowledgement & { rowId: string }) {
  const reopen = useCommand(reopenRow, { success: 'Reopened', failure: 'Failed to reopen' });
  const snooze = snoozedUntil ? `, snoozed until ${formatDateTime(snoozedUntil)}` : '';
  return (
    <div className="mt-1.5 border-l-2 border-accent pl-2">
      <p className="whitespace-pre-line">{note}</p>
      <p className="text-xs text-muted">
        {`${by}, ${formatAgo(at)}${snooze} · `}
        <button
          type="button"
          disabled={reopen.isPending}
          onClick={() => reopen.mutate({ rowId })}
          className="min-h-6 font-medium text-accent hover:underline disabled:opacity-55"
        >
          Reopen
        </button>
      </p>
    </div>
  );
}

interface AttentionItemProps {
  row: AttentionRow;
  showsClient: boolean;
  checkbox?: { checked: boolean; onChange(): void };
}

export function AttentionItem({ row, showsClient, checkbox }: AttentionItemProps) {
  const { rowId, label, severity, action, serviceLineNumber } = row;
  const { since, showsSince, monthlyCost, acknowledgement, owner } = row;
  const name = rowName(row);
  const canAcknowledge = useCan('fleet:manage');
  const [task, setTask] = useState<'acknowledge' | 'assign' | 'own' | null>(null);
  const close = () => setTask(null);
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 p-3">
      <div className="flex min-w-38 shrink-0 items-center gap-2 pt-0.5">
        {checkbox && (
          <input
            type="checkbox"
            aria-label={`Select ${name}: ${label}`}
            className="size-4 shrink-0 accent-action"
            {...checkbox}
          />
        )}
        <Badge tone={severity}>{label}</Badge>
      </div>
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-3 text-muted">
          <h2 className="font-medium text-ink">{name}</h2>
          {showsClient && row.clientName && row.clientName !== name && (
            <span>{row.clientName}</span>
          )}
          {serviceLineNumber && <CopyId id={serviceLineNumber} />}
          {canAcknowledge && (
            <button
              type="button"
              onClick={() => setTask('own')}
              className={clsx(
                'inline-flex min-h-6 items-center gap-1 text-left text-xs hover:underline',
                owner && 'font-medium text-accent',
              )}
            >
              <UserRound aria-hidden className="size-3.5 shrink-0" />
              {owner ? `Owner: ${owner.name}` : 'No owner'}
            </button>
          )}
        </div>
        <p className="text-muted">
          {since && showsSince && `Since ${formatDateTime(since)} · `}
          {row.detail}
        </p>
        {acknowledgement && <Note rowId={rowId} {...acknowledgement} />}
      </div>
      {monthlyCost && (
        <p className="pt-1.5 font-medium whitespace-nowrap">
          {formatMoney(monthlyCost.amount, monthlyCost.currency)}
          <span className="font-normal text-muted"> a month</span>
        </p>
      )}
      <div className="flex flex-wrap gap-1">
        {action.dialog === 'assign_client' ? (
          <Button className="w-36" onClick={() => setTask('assign')}>
            {action.label}
          </Button>
        ) : (
          <Link to={action.to} className={`${buttonClass()} w-36`}>
            {action.label}
          </Link>
        )}
        {canAcknowledge && (
          <Button
            variant="ghost"
            className="w-36"
            icon={acknowledgement ? Pencil : Check}
            onClick={() => setTask('acknowledge')}
          >
            {acknowledgement ? 'Edit Note' : 'Acknowledge'}
          </Button>
        )}
      </div>
      {task === 'acknowledge' && <AcknowledgeDialog row={row} name={name} onClose={close} />}
      {task === 'own' && <OwnerDialog rowIds={[rowId]} onDone={close} onClose={close} />}
      {task === 'assign' && serviceLineNumber && (
        <AssignClientDialog serviceLineNumber={serviceLineNumber} onClose={close} />
      )}
    </li>
  );
}
