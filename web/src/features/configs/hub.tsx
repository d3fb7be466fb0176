import { ChevronRight, File, type LucideIcon } from 'lucide-react';
import { Link } from 'react-router-dom';
import { cardsOf } from '../../lib/page-places';
import { usePages, type HubSection } from '../../lib/pages';

export interface HubCard {
  title: string;
  description?: string;
  icon?: LucideIcon;
  to: string;
  action?: string;
}

function CardBody({ title, description, icon: Icon = File, action }: HubCard) {
  return (
    <>
      <Icon aria-hidden className="size-9 shrink-0 rounded-lg bg-accent/10 p-2 text-accent" />
      <div className="min-w-0 flex-1">
        <div className="flex items-center justify-between gap-2">
          <p className="font-semibold">{title}</p>

          <span className="flex items-center font-medium text-accent">
            {action}
            <ChevronRight aria-hidden className="size-4" />
          </span>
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
}

/** A card for each page of the section that the user may open. */
export function Hub({ title, section, extra = [] }: HubProps) {
  const shown: HubCard[] = [...cardsOf(usePages(), section), ...extra];
  return (
    <div>
      {title && <h2 className="mb-2 font-medium text-muted">{title}</h2>}
      <ul className="grid grid-cols-1 gap-3 md:grid-cols-2 xl:grid-cols-3">
        {shown.map((card) => (
          <li key={card.title}>
            <Link
              to={card.to}
              className="flex h-full items-start gap-3 rounded-lg border bg-surface p-4 hover:border-accent"
            >
              <CardBody {...card} />
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
