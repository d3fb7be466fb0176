import { ChevronDown } from 'lucide-react';
import { Link, useLocation } from 'react-router-dom';
import { barOf, closestLink, currentEntry } from '../../lib/page-places';
import { usePages } from '../../lib/pages';
import { Button } from '../../ui/button';
import { LinkMenu } from './link-menu';

/** Above every page of the Billing area. A phone has no room for the tabs, and gets a menu. */
export function BillingTabs() {
  const { pathname } = useLocation();
  const entry = currentEntry(barOf(usePages()), pathname);
  if (entry?.area !== 'billing') return null;
  const current = closestLink(entry.links, pathname);
  return (
    <nav aria-label="Billing" className="mb-4 print:hidden">
      <LinkMenu links={entry.links} current={current?.to}>
        <Button className="w-full sm:hidden">
          {`Billing: ${current?.label ?? entry.label}`}
          <ChevronDown aria-hidden className="size-4 text-muted" />
        </Button>
      </LinkMenu>
      <div className="-mt-2 flex flex-wrap gap-x-4 border-b max-sm:hidden">
        {entry.links.map((link) => (
          <Link
            key={link.to}
            to={link.to}
            aria-current={link === current ? 'page' : undefined}
            className="-mb-px border-b-2 border-transparent py-2 text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
          >
            {link.label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
