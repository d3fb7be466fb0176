import { NavLink, useMatch } from 'react-router-dom';
import { linksOf } from '../lib/page-places';
import { usePages } from '../lib/pages';
import { paths } from '../lib/paths';

/** The tabs above every page of the Billing area. */
export function BillingNavigation() {
  const links = linksOf(usePages(), 'billing');
  const isInArea = useMatch(`${paths.billingHome}/*`);
  if (!isInArea || links.length === 0) return null;
  return (
    <nav aria-label="Billing" className="mb-5 flex flex-wrap gap-x-5 border-b print:hidden">
      {links.map(({ label, to }) => (
        <NavLink
          key={to}
          to={to}
          end={to === paths.billingHome}
          className="-mb-px border-b-2 border-transparent py-2 font-medium text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
        >
          {label}
        </NavLink>
      ))}
    </nav>
  );
}
