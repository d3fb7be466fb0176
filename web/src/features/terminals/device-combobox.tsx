import clsx from 'clsx';
import { useId, useState, type KeyboardEvent } from 'react';
import type { Candidate } from '#shared/terminals/contracts';
import { formatWait } from '#shared/terminals/devices';
import { Badge } from '../../ui/badge';
import { TextField } from '../../ui/field';
import { kitName, KitName } from './kit-name';

interface DeviceComboboxProps {
  value: string;
  suggestions: Candidate[];
  hint: string;
  error?: string;
  onChange(value: string): void;
}

/** Free text, with suggestions below it that the arrow keys and Enter pick from. */
export function DeviceCombobox({ value, suggestions, hint, error, onChange }: DeviceComboboxProps) {
  const listId = useId();
  const [position, setPosition] = useState(-1);
  const active = suggestions[position];
  const change = (text: string) => {
    setPosition(-1);
    onChange(text);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'ArrowDown') setPosition(Math.min(suggestions.length - 1, position + 1));
    else if (event.key === 'ArrowUp') setPosition(Math.max(-1, position - 1));
    else if (event.key === 'Enter' && active) change(kitName(active));
    else return;
    event.preventDefault();
  };

  return (
    <div className="grid grid-cols-1 gap-2">
      <TextField
        label="Terminal ID or Kit Serial Number"
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-controls={listId}
        aria-activedescendant={active && `${listId}-${position}`}
        autoComplete="off"
        spellCheck={false}
        maxLength={100}
        className="font-mono"
        hint={hint}
        error={error}
        value={value}
        onChange={(event) => change(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <ul
        id={listId}
        role="listbox"
        aria-label="Available terminals"
        hidden={suggestions.length === 0}
        className="max-h-48 overflow-y-auto rounded-md border p-1"
      >
        {suggestions.map((kit, at) => (
          <li
            key={kit.terminalId}
            id={`${listId}-${at}`}
            role="option"
            aria-selected={at === position}
            ref={
              at === position
                ? (option) => void option?.scrollIntoView({ block: 'nearest' })
                : undefined
            }
            onClick={() => change(kitName(kit))}
            className={clsx(
              'flex cursor-pointer items-center justify-between gap-2 rounded px-2 py-1 hover:bg-raised',
              at === position && 'bg-raised',
            )}
          >
            <KitName kit={kit} />
            {kit.waitMs > 0 && <Badge tone="warn">Wait {formatWait(kit.waitMs)}</Badge>}
          </li>
        ))}
      </ul>
    </div>
  );
}
