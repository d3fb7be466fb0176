import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ClientHome, DownSite, LowSite } from '#shared/client-home/contracts';
import { formatCount, formatDateTime, formatUtcDate, lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Ask, BuyData } from './site-actions';

const SHOWN_AT_FIRST = 3;

interface SiteListProps<Site> {
  title: string;
  sites: Site[];
  /** May be more than the server listed. */
  total: number;
  detail(site: Site): ReactNode;
  action(site: Site): ReactNode;
}

function SiteList<Site extends DownSite | LowSite>(props: SiteListProps<Site>) {
  const { title, sites, total, detail, action } = props;
  const [isOpen, setIsOpen] = useState(false);
  if (sites.length === 0) return null;
  const shown = isOpen ? sites : sites.slice(0, SHOWN_AT_FIRST);
  return (
    <Card title={title} className="flex-1 basis-96">
      <ul className="-my-2 divide-y">
        {shown.map((site) => (
          <li key={site.serviceLineNumber} className="flex items-center gap-3 py-2">
            <div className="grid min-w-0 flex-1 gap-1">
              <Link
                to={paths.line(site.serviceLineNumber)}
                className="justify-self-start font-medium wrap-anywhere hover:underline"
              >
                {lineName(site)}
              </Link>
              {detail(site)}
            </div>
            {action(site)}
          </li>
        ))}
      </ul>
      {total > shown.length && (
        <div className="flex items-center justify-between text-muted">
          Showing {shown.length} of {formatCount(total)}
          {sites.length > shown.length && (
            <Button onClick={() => setIsOpen(true)}>List More</Button>
          )}
        </div>
      )}
    </Card>
  );
}

function downDetail({ reason, lastSeenAt }: DownSite) {
  const since = lastSeenAt ? `Last seen ${formatDateTime(lastSeenAt)}` : 'It has not reported yet';
  return <p className="text-xs text-muted">{reason ?? since}</p>;
}

const gb = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format;

function lowDetail({ usedGb, allowanceGb, usedPercent, runsOutAt, renewsAt }: LowSite) {
  const isGone = usedPercent >= 100;
  const forecast = runsOutAt ? `May run out on ${formatUtcDate(runsOutAt)}` : 'Running low';
  return (
    <>
      <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-line">
        <div
          className={clsx('h-full', isGone ? 'bg-bad' : 'bg-warn')}
          style={{ width: `${Math.min(100, usedPercent)}%` }}
        />
      </div>
      <p className="text-xs text-muted">
        <span className={clsx('font-medium', isGone ? 'text-bad' : 'text-warn')}>
          {isGone ? 'Used up' : forecast}
        </span>
        {` · ${gb(usedGb)} of ${gb(allowanceGb)} GB · Renews on ${formatUtcDate(renewsAt)}`}
      </p>
    </>
  );
}

/** The sites that need something done. With none, it takes no room. */
export function SiteLists({ clientId, home }: { clientId: string; home: ClientHome }) {
  return (
    <div className="flex flex-wrap gap-4 empty:hidden">
      <SiteList
        title="Down Now"
        sites={home.down}
        total={home.sites.down}
        detail={downDetail}
        action={(site) => <Ask line={{ ...site, clientId }} kind="fault" label="Report a Fault" />}
      />
      <SiteList
        title="Running Out of Data"
        sites={home.low}
        total={home.lowCount}
        detail={lowDetail}
        action={(site) => <BuyData line={{ ...site, clientId }} variant="primary" />}
      />
    </div>
  );
}
