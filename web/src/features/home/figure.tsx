import clsx from 'clsx';
import { Link } from 'react-router-dom';

export interface FigureProps {
  label: string;
  /** The page of the rows that it counts. */
  to: string;
  /** Undefined until it is known. */
  value: string | undefined;
  note?: string;
  tone?: 'bad' | 'warn' | false;
  /** The last read failed, so any value is an earlier one. */
  hasFailed: boolean;
}

export function Figure({ label, to, value, note, tone, hasFailed }: FigureProps) {
  const failure = value === undefined ? 'Could not be loaded' : 'May be out of date';
  return (
    <li className="max-w-full min-w-26 grow bg-surface sm:basis-36">
      <Link to={to} className="block h-full px-3 py-2 -outline-offset-2 hover:bg-raised">
        <span className="block text-xs text-muted">{label}</span>{' '}
        <span
          className={clsx(
            'block text-base font-semibold tabular-nums wrap-anywhere sm:text-xl',
            tone && { bad: 'text-bad', warn: 'text-warn' }[tone],
          )}
        >
          {value ?? '—'}
        </span>{' '}
        <span className={clsx('block min-h-4 text-xs text-muted', !hasFailed && 'max-sm:hidden')}>
          {hasFailed ? failure : note}
        </span>
      </Link>
    </li>
  );
}
