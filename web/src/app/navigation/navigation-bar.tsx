import clsx from 'clsx';
import { Menu, Plus, X } from 'lucide-react';
import { useState } from 'react';
import { Link, NavLink, useLocation } from 'react-router-dom';
import { isStaff } from '#shared/access/permissions';
import { QuickSearch } from '../../features/search/quick-search';
import { config } from '../../lib/config';
import { linksOf } from '../../lib/page-places';
import { usePages } from '../../lib/pages';
import { paths } from '../../lib/paths';
import { useSession } from '../../lib/session';
import { useActions } from '../../lib/use-actions';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import { Logo } from '../../ui/logo';
import { ThemeToggle } from '../../ui/theme-toggle';
import { LinkMenu } from './link-menu';
import { MainLinks } from './main-links';
import { SignOutButton } from './sign-out-button';

function NewMenu() {
  const actions = useActions();
  if (actions.length === 0) return null;
  return (
    <LinkMenu links={actions}>
      <Button icon={Plus} className="max-sm:px-2">
        <span className="max-sm:sr-only">New</span>
      </Button>
    </LinkMenu>
  );
}

function AccountControls({ className }: { className: string }) {
  const { role, email, viewOnly } = useSession().profile;
  return (
    <div className={clsx('flex min-w-0 items-center gap-1', className)}>
      {viewOnly && !isStaff(role) && <Badge>View only</Badge>}
      <span className="min-w-0 flex-1 truncate px-2.5 text-xs text-muted lg:text-right">
        {email}
      </span>
      {linksOf(usePages(), 'account').map(({ label, to, icon: Icon }) => (
        <NavLink
          key={to}
          to={to}
          aria-label={label}
          title={label}
          className={buttonClass('ghost', true)}
        >
          {Icon ? <Icon aria-hidden className="size-4" /> : label}
        </NavLink>
      ))}
      <ThemeToggle />
      <SignOutButton />
    </div>
  );
}

export function NavigationBar() {
  const { role } = useSession().profile;
  const location = useLocation();
  // On a phone, the menu stays open until the user goes somewhere.
  const [openedAt, setOpenedAt] = useState<typeof location | null>(null);
  const isOpen = openedAt === location;
  const folded = isOpen ? '' : 'max-lg:hidden';
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto grid max-w-[100rem] grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2 px-4 lg:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)]">
        <Link
          to={paths.home}
          className="flex h-12 max-w-full items-center gap-2 justify-self-start font-semibold"
        >
          <Logo className="h-6" />
          <span className="truncate">
            {isStaff(role) ? `${config().brandName} Portal` : 'Client Portal'}
          </span>
        </Link>
        <div className="flex items-center gap-2">
          <QuickSearch />
          <NewMenu />
          <Button
            variant="ghost"
            className="lg:hidden"
            icon={isOpen ? X : Menu}
            aria-label="Menu"
            aria-expanded={isOpen}
            onClick={() => setOpenedAt(isOpen ? null : location)}
          />
        </div>
        <AccountControls
          className={clsx('max-lg:order-last max-lg:col-span-full max-lg:py-2', folded)}
        />
        <MainLinks className={clsx('col-span-full lg:-mb-px', folded)} />
      </div>
    </header>
  );
}
