import clsx from 'clsx';
import type { ReactNode } from 'react';

const TONES = { good: 'text-good', warn: 'text-warn', bad: 'text-bad' };

interface StatProps {
  label: string;
  note?: ReactNode;
  tone?: keyof typeof TONES;
  action?: ReactNode;
  children: ReactNode;
}

/** One figure, in a group named by its label. */
export function Stat({ label, note, tone, action, children }: StatProps) {
  return (
    <div
      role="group"
      aria-label={label}
      className="flex min-w-0 flex-col gap-1 rounded-lg border bg-surface p-3"
    >
      <div className="flex items-center justify-between gap-2 text-xs text-muted">
        {label}
        {action}
      </div>
      <div
        className={clsx('text-lg font-semibold tabular-nums wrap-anywhere', tone && TONES[tone])}
      >
        {children}
      </div>
      {note && <div className="mt-auto text-xs text-muted">{note}</div>}
    </div>
  );
}

export function StatGrid({ children }: { children: ReactNode }) {
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3 max-sm:*:last:odd:col-span-full">
      {children}
    </div>
  );
}

/** Names and values, one pair a row. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(6rem)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-2 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-x-6">
      {facts.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
