import clsx from 'clsx';
import {
  Bell,
  Link2,
  MessageSquareText,
  Receipt,
  ShoppingCart,
  WifiOff,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { Link } from 'react-router-dom';
import { shareNote } from '#shared/notes/contracts';
import type { EntryKind, TimelineEntry } from '#shared/timeline/contracts';
import { formatDateTime, formatEnd, formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCan, useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { NoteMenu } from './note-menu';

export const KINDS: Record<EntryKind, { label: string; icon: LucideIcon }> = {
  note: { label: 'Notes', icon: MessageSquareText },
  outage: { label: 'Outages', icon: WifiOff },
  change: { label: 'Changes', icon: Wrench },
  purchase: { label: 'Purchases', icon: ShoppingCart },
  assignment: { label: 'Assignments', icon: Link2 },
  notice: { label: 'Notices', icon: Bell },
  billing: { label: 'Billing', icon: Receipt },
};

const PROBLEMS = {
  ongoing: <Badge tone="bad">Ongoing</Badge>,
  unconfirmed: <Badge tone="warn">Not confirmed</Badge>,
  refused: <Badge tone="bad">Refused by Starlink</Badge>,
};

const LINK = 'text-accent hover:underline';

function timeOf({ at, since, isDay }: TimelineEntry): string {
  return isDay ? formatUtcDate(at) : formatDateTime(since ?? at);
}

function LineName({ line }: { line: NonNullable<TimelineEntry['line']> }) {
  const name = line.nickname ?? line.serviceLineNumber;
  if (!line.isVisible) return <span className="text-muted">{name}</span>;
  return (
    <Link to={paths.line(line.serviceLineNumber)} className={LINK}>
      {name}
    </Link>
  );
}

export function EntryRow({ entry }: { entry: TimelineEntry }) {
  const { kind, title, detail, problem, by, line, note, invoiceId, since, at } = entry;
  const Icon = KINDS[kind].icon;
  const isStaff = useCan('fleet:read');
  const opensInvoices = useCan('billing:read');
  const editsNotes = useCanCall(shareNote);
  return (
    <li className="flex items-start gap-3 py-2.5">
      <span
        className={clsx(
          'grid size-7 shrink-0 place-items-center rounded-full',
          kind === 'outage' ? 'bg-bad/10 text-bad' : 'bg-raised text-muted',
        )}
      >
        <Icon aria-hidden className="size-3.5" />
      </span>
      <div className="grid min-w-0 flex-1 gap-0.5 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">
          {invoiceId && opensInvoices ? (
            <Link to={paths.invoice(invoiceId)} className={clsx('font-medium', LINK)}>
              {title}
            </Link>
          ) : (
            <span className="font-medium">{title}</span>
          )}
          {line && <LineName line={line} />}
          {problem && PROBLEMS[problem]}
          {note && isStaff && (
            <Badge tone={note.isShared ? 'info' : 'neutral'}>
              {note.isShared ? 'Shared' : 'Internal'}
            </Badge>
          )}
        </div>
        {note && <p className="whitespace-pre-wrap">{note.text}</p>}
        {detail && <p className="text-muted">{detail}</p>}
        <p className="text-xs text-muted">
          <time dateTime={since ?? at}>{timeOf(entry)}</time>
          {since && ` to ${formatEnd(since, at)}`}
          {by && ` · ${by}`}
        </p>
      </div>
      {note && editsNotes && <NoteMenu note={note} />}
    </li>
  );
}
