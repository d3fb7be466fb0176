import { Button } from './button';

/** Where a log that is read newest first stands. No cursor means its newest page. */
export interface CursorProps {
  cursor?: string;
  onCursor(cursor?: string): void;
}

export function CursorButtons({
  cursor,
  nextCursor,
  onCursor,
}: CursorProps & { nextCursor?: string | null }) {
  return (
    <div className="flex justify-end gap-2">
      {cursor && <Button onClick={() => onCursor()}>Newest</Button>}
      {nextCursor && <Button onClick={() => onCursor(nextCursor)}>Older</Button>}
    </div>
  );
}
