import clsx from 'clsx';
import { ChevronRight, File, type LucideIcon } from 'lucide-react';
import { Link } from 'react-router-dom';
import { cardsOf } from '../../lib/page-places';
import { usePages, type HubSection } from '../../lib/pages';
import { Badge } from '../../ui/badge';

export interface HubCard {
  title: string;
  description?: string;
  icon?: LucideIcon;
  /** A card with nowhere to go is marked Coming Soon. */
  to?: string;
  action?: string;
}

function CardBody({ title, description, icon: Icon = File, to, action }: HubCard) {
  return (
    <>
      <Icon
        aria-hidden
        className={clsx(
          'size-9 shrink-0 rounded-lg p-2',
          to ? 'bg-accent/10 text-accent' : 'bg-raised text-muted',
        )}
      />
      <div className="min-w-0 flex-1">
        <div className="flex items-center justify-between gap-2">
          <p className="font-semibold">{title}</p>
          {to ? (
            <span className="flex items-center font-medium text-accent">
              {action}
              <ChevronRight aria-hidden className="size-4" />
            </span>
          ) : (
            <Badge>Coming Soon</Badge>
          )}
        </div>
        <p className="mt-0.5 text-muted">{description}</p>
      </div>
    </>
  );
}

interface HubProps {
  title?: string;
  section: HubSection;
  /** Cards for pages that only some accounts have. */
  extra?: HubCard[];
  /** Cards for pages that are not built. */
  planned?: HubCard[];
}

/** A card for each page of the section that the user may open. */
export function Hub({ title, section, extra = [], planned = [] }: HubProps) {
  const shown: HubCard[] = [...cardsOf(usePages(), section), ...extra, ...planned];
  const frame = 'flex h-full items-start gap-3 rounded-lg border p-4';
  return (
    <div>
      {title && <h2 className="mb-2 font-medium text-muted">{title}</h2>}
      <ul className="grid grid-cols-1 gap-3 md:grid-cols-2 xl:grid-cols-3">
        {shown.map((card) => (
          <li key={card.title}>
            {card.to ? (
              <Link to={card.to} className={`${frame} bg-surface hover:border-accent`}>
                <CardBody {...card} />
              </Link>
            ) : (
              <div className={`${frame} border-dashed`}>
                <CardBody {...card} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
