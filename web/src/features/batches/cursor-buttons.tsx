import { Button } from '../../ui/button';

interface Props<Cursor> {
  isFirst: boolean;
  next: Cursor | null;
  onMove(cursor: Cursor | undefined): void;
}

export function CursorButtons<Cursor>({ isFirst, next, onMove }: Props<Cursor>) {
  if (isFirst && next === null) return null;
  return (
    <div className="flex justify-end gap-2">
      <Button disabled={isFirst} onClick={() => onMove(undefined)}>
        First Page
      </Button>
      <Button disabled={next === null} onClick={() => onMove(next ?? undefined)}>
        Next Page
      </Button>
    </div>
  );
}
