import clsx from 'clsx';
import { formatCount } from '../lib/format';

interface FilterButtonsProps<Value> {
  label: string;
  options: readonly { value: Value; label: string; count?: number }[];
  value: Value;
  onChange(value: Value): void;
  /** For many options: on a phone they are one row that scrolls sideways. */
  scrolls?: boolean;
}

/** One choice among a few, each with an optional count. */
export function FilterButtons<Value extends string>(props: FilterButtonsProps<Value>) {
  return (
    <div
      role="group"
      aria-label={props.label}
      className={clsx(
        'inline-flex flex-wrap gap-0.5 rounded-md border bg-surface p-0.5',
        props.scrolls && 'max-sm:flex-nowrap max-sm:overflow-x-auto max-sm:whitespace-nowrap',
      )}
    >
      {props.options.map(({ value, label, count }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
          className={clsx(
            'h-6.5 rounded px-2.5 font-medium',
            value === props.value ? 'bg-raised' : 'text-muted hover:text-ink',
          )}
        >
          {label}
          {count !== undefined && (
            <span className="font-normal text-muted"> {formatCount(count)}</span>
          )}
        </button>
      ))}
    </div>
  );
}
