import { MAX_ROUTERS_AT_ONCE } from '#shared/routers/contracts';
import type { RouterRow } from '#shared/routers/list-contracts';
import { formatCount } from '../../lib/format';
import { Button } from '../../ui/button';
import type { ConfigTarget } from './create-dialog';

interface SelectionBarProps {
  selected: RouterRow[];
  onAssign(target: ConfigTarget): void;
  onClear(): void;
}

export function SelectionBar({ selected, onAssign, onClear }: SelectionBarProps) {
  const [first] = selected;
  if (!first) return null;
  let problem = null;
  if (selected.some((row) => row.accountNumber !== first.accountNumber)) {
    problem = 'Select routers of one Starlink account';
  } else if (selected.length > MAX_ROUTERS_AT_ONCE)
    problem = `Select at most ${MAX_ROUTERS_AT_ONCE}`;
  const isOneLine = selected.every((row) => row.serviceLineNumber === first.serviceLineNumber);
  const target = {
    ...first,
    routerIds: selected.map((row) => row.routerId),
    lineNickname: isOneLine ? first.lineNickname : null,
  };
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p role="status" className="text-muted">
        {formatCount(selected.length)} selected
        {problem && <span className="text-bad">. {problem}</span>}
      </p>
      <Button variant="primary" disabled={problem !== null} onClick={() => onAssign(target)}>
        Assign Config to Selected
      </Button>
      <Button variant="ghost" onClick={onClear}>
        Clear
      </Button>
    </div>
  );
}
