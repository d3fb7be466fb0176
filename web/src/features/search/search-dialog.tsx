import { Command } from 'cmdk';
import { useEffect, useEffectEvent, useState, type KeyboardEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { leavePage } from '../../lib/leave-guard';
import { isStaff } from '#shared/access/permissions';
import { formatCount } from '../../lib/format';
import { useSession } from '../../lib/session';
import { Dialog } from '../../ui/dialog';
import { controlClass } from '../../ui/field';
import { Notice } from '../../ui/notice';
import type { Group } from './results';
import type { Typed } from './type-ahead';
import { useResults } from './use-results';

const TYPING_PAUSE_MS = 150;
const MAX_LENGTH = 200;

const valueOf = (group: Group, to: string) => `${group.heading} ${to}`;

function ResultGroup({ group, onOpen }: { group: Group; onOpen(to: string): void }) {
  const { heading, results, total } = group;
  const share = total > results.length ? ` (first ${results.length} of ${formatCount(total)})` : '';
  return (
    <Command.Group heading={<p className="px-2 pt-2 pb-1 text-xs text-muted">{heading + share}</p>}>
      {results.map(({ to, name, detail, id, badge }) => (
        <Command.Item
          key={to}
          value={valueOf(group, to)}
          onSelect={() => onOpen(to)}
          className="flex cursor-default items-center gap-2 rounded px-2 py-1.5 aria-selected:bg-raised max-sm:py-2.5"
        >
          <span className="min-w-0 flex-1 truncate">
            {name} {detail && <span className="ml-1 text-xs text-muted">{detail}</span>}
          </span>
          {id && (
            <span className="max-w-48 truncate font-mono text-xs text-muted max-sm:hidden">
              {id}
            </span>
          )}
          {badge}
        </Command.Item>
      ))}
    </Command.Group>
  );
}

interface SearchDialogProps {
  typed: Typed;
  onType(typed: Typed): void;
  onClose(): void;
}

export function SearchDialog({ typed, onType, onClose }: SearchDialogProps) {
  const navigate = useNavigate();
  const { role } = useSession().profile;
  const wanted = typed.text.trim().slice(0, MAX_LENGTH);
  const [search, setSearch] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setSearch(wanted), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  const { groups, isSettled, error, mayLackKits } = useResults(search);
  const isCurrent = isSettled && search === wanted;
  const values = groups.flatMap((group) => group.results.map(({ to }) => valueOf(group, to)));
  // A row that was picked among earlier results must not stay picked among new ones.
  const shownFor = isCurrent ? search : null;
  const [picked, setPicked] = useState({ value: '', shownFor });
  const isStillPicked = picked.shownFor === shownFor && values.includes(picked.value);
  const open = (to: string) => {
    onClose();
    leavePage(() => void navigate(to));
  };

  // An Enter that comes before the results, as after a paste, opens the first when they arrive.
  const holdEarlyEnter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || isCurrent) return;
    event.preventDefault();
    setSearch(wanted);
    onType({ ...typed, isEntered: true });
  };
  const isAwaited = typed.isEntered && wanted !== '';
  const first = isAwaited && isCurrent && !error ? groups[0]?.results[0]?.to : undefined;
  const onArrival = useEffectEvent(open);
  useEffect(() => {
    if (first) onArrival(first);
  }, [first]);

  return (
    <Dialog title="Search" width={640} onClose={onClose}>
      <Command
        label="Find anything"
        shouldFilter={false}
        vimBindings={false}
        value={isStillPicked ? picked.value : (values[0] ?? '')}
        onValueChange={(value) => setPicked({ value, shownFor })}
        onKeyDown={holdEarlyEnter}
        className="grid grid-cols-1 gap-2"
      >
        <Command.Input
          // Left to the dialog, focusing would select what was typed ahead.
          autoFocus
          value={typed.text}
          onValueChange={(text) => onType({ text, isEntered: false })}
          maxLength={MAX_LENGTH}
          placeholder={isStaff(role) ? 'Line, kit or client, order or page' : 'Line, kit or page'}
          className={`${controlClass} h-9`}
        />
        {error && <Notice tone="bad">{error}</Notice>}
        <div className="h-[min(26rem,60dvh)] overflow-y-auto">
          <p role="status" className="px-2 py-1 text-muted empty:hidden">
            {groups.length === 0 && !error && (isCurrent ? 'Nothing matches' : 'Searching...')}
          </p>
          <Command.List label="Results" hidden={groups.length === 0}>
            {groups.map((group) => (
              <ResultGroup key={group.heading} group={group} onOpen={open} />
            ))}
          </Command.List>
        </div>
        {mayLackKits && (
          <p className="px-2 text-xs text-muted">
            Starlink could not be read, so kits on no line may be missing.
          </p>
        )}
      </Command>
    </Dialog>
  );
}
