import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { Link, useLocation } from 'react-router-dom';
import { barOf, closestLink, currentEntry } from '../../lib/page-places';
import { usePages } from '../../lib/pages';
import { paths } from '../../lib/paths';
import { AttentionCount } from './attention-count';
import { LinkMenu } from './link-menu';

export function MainLinks({ className }: { className: string }) {
  const { pathname } = useLocation();
  const bar = barOf(usePages());
  const current = currentEntry(bar, pathname);
  return (
    <nav aria-label="Main" className={className}>
      <ul className="flex max-lg:flex-col lg:-mx-2.5 lg:flex-wrap lg:gap-x-1">
        {bar.map((entry) => (
          <li
            key={`${entry.label} ${entry.to}`}
            className={clsx(
              'flex font-medium max-lg:rounded-md lg:border-b-2',
              entry === current
                ? 'max-lg:bg-raised lg:border-accent'
                : 'text-muted lg:border-transparent',
              entry.to === paths.configs && 'lg:ml-auto',
            )}
          >
            <Link
              to={entry.to}
              aria-current={entry === current ? 'page' : undefined}
              className={clsx(
                'flex h-10 flex-1 items-center gap-1.5 pl-2.5 whitespace-nowrap hover:text-ink lg:h-8',
                !entry.area && 'pr-2.5',
              )}
            >
              {entry.label} {entry.to === paths.attention && <AttentionCount />}
            </Link>
            {entry.area && (
              <LinkMenu links={entry.links} current={closestLink(entry.links, pathname)?.to}>
                <button
                  type="button"
                  className="grid w-12 place-items-center rounded-md hover:text-ink lg:w-6"
                >
                  <span className="sr-only">{`${entry.label} pages`}</span>
                  <ChevronDown aria-hidden className="size-4" />
                </button>
              </LinkMenu>
            )}
          </li>
        ))}
      </ul>
    </nav>
  );
}
