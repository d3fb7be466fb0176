import { ChevronRight, type LucideIcon } from 'lucide-react';
import { Link } from 'react-router-dom';
import { can, type Permission } from '#shared/access/permissions';
import { useSession } from '../../lib/session';
import { Badge } from '../../ui/badge';

export interface HubCard {
  title: string;
  description: string;
  icon: LucideIcon;
  permission: Permission;
  /** A card with nowhere to go is marked Coming Soon. */
  to?: string;
  action?: string;
}

function CardBody({ title, description, icon: Icon, to, action }: HubCard) {
  return (
    <>
      <Icon aria-hidden className="size-9 shrink-0 rounded-lg bg-accent/10 p-2 text-accent" />
      <div className="min-w-0 flex-1">
        <h2 className="font-semibold">{title}</h2>
        <p className="mt-0.5 text-muted">{description}</p>
      </div>
      {to ? (
        <span className="flex items-center font-medium text-accent">
          {action}
          <ChevronRight aria-hidden className="size-4" />
        </span>
      ) : (
        <Badge>Coming Soon</Badge>
      )}
    </>
  );
}

/** Shows only the cards that the role can open. */
export function Hub({ cards }: { cards: HubCard[] }) {
  const { role } = useSession().profile;
  const frame = 'flex h-full items-start gap-3 rounded-lg border bg-surface p-4';
  return (
    <ul className="grid grid-cols-1 gap-3 md:grid-cols-2 xl:grid-cols-3">
      {cards
        .filter((card) => can(role, card.permission))
        .map((card) => (
          <li key={card.title}>
            {card.to ? (
              <Link to={card.to} className={`${frame} hover:border-accent`}>
                <CardBody {...card} />
              </Link>
            ) : (
              <div className={frame}>
                <CardBody {...card} />
              </div>
            )}
          </li>
        ))}
    </ul>
  );
}
