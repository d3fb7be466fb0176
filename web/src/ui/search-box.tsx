import clsx from 'clsx';
import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { controlClass } from './field';

interface SearchBoxProps {
  value: string;
  /** Called once typing pauses. */
  onChange(value: string): void;
  placeholder?: string;
  className?: string;
}

export function SearchBox({
  value,
  onChange,
  placeholder = 'Search...',
  className,
}: SearchBoxProps) {
  // A draft outlives the report of it, until `value` catches up or is changed from outside.
  const [draft, setDraft] = useState<{ text: string; isReported: boolean } | null>(null);
  const [lastValue, setLastValue] = useState(value);
  if (value !== lastValue) {
    setLastValue(value);
    if (draft?.isReported) setDraft(null);
  }

  const report = useEffectEvent((text: string) => {
    setDraft(text === value ? null : { text, isReported: true });
    if (text !== value) onChange(text);
  });
  useEffect(() => {
    if (!draft || draft.isReported) return;
    const timer = setTimeout(() => report(draft.text), 200);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <div className={clsx('relative', className ?? 'max-sm:min-w-52 max-sm:flex-1 sm:w-80')}>
      <Search aria-hidden className="absolute top-2 left-2.5 size-4 text-muted" />
      <input
        type="search"
        aria-label={placeholder.replace(/\.+$/, '')}
        placeholder={placeholder}
        maxLength={200}
        value={draft?.text ?? value}
        onChange={(event) => setDraft({ text: event.target.value, isReported: false })}
        className={clsx(controlClass, 'w-full pl-8')}
      />
    </div>
  );
}
