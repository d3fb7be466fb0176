import type { LineDetail } from '#shared/fleet/contracts';
import { getLatestNote } from '#shared/notes/contracts';
import { formatAgo } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';

export function LatestNote({ line: { serviceLineNumber } }: { line: LineDetail }) {
  const { data, error } = useRead(getLatestNote, { serviceLineNumber });
  const isStaff = useCan('fleet:read');
  if (!data) return <p className="text-muted">{error ? 'Could not be loaded' : 'Loading...'}</p>;
  const { note } = data;
  if (!note) return <p className="text-muted">No notes yet</p>;
  return (
    <>
      <p className="line-clamp-2" title={note.text}>
        {note.text}
      </p>
      <p className="text-xs text-muted">
        {note.by}, {formatAgo(note.at)}
        {isStaff && ` · ${note.isShared ? 'Shared with the client' : 'Internal'}`}
      </p>
    </>
  );
}
