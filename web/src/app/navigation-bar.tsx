import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { LogOut, Menu, X } from 'lucide-react';
import { useState } from 'react';
import { Link, NavLink } from 'react-router-dom';
import { toast } from 'sonner';
import { isStaff } from '#shared/access/permissions';
import { QuickSearch } from '../features/search/quick-search';
import { config } from '../lib/config';
import { linksOf } from '../lib/page-places';
import { usePages } from '../lib/pages';
import { paths } from '../lib/paths';
import { useSession } from '../lib/session';
import { toastError } from '../lib/toasts';
import { Badge } from '../ui/badge';
import { Button, buttonClass } from '../ui/button';
import { Logo } from '../ui/logo';
import { ThemeToggle } from '../ui/theme-toggle';

function SignOutButton() {
  const { profile, signOut } = useSession();
  const leave = useMutation({
    mutationFn: signOut,
    networkMode: 'always',
    onSettled: (_, error) => {
      if (!isStaff(profile.role)) toast.success('Signed out successfully');
      else if (error) toastError('Sign out completed, but there was an error');
      else toast.success('Successfully signed out');
    },
  });
  return (
    <Button variant="ghost" icon={LogOut} busy={leave.isPending} onClick={() => leave.mutate()}>
      {leave.isPending ? 'Signing Out...' : 'Sign Out'}
    </Button>
  );
}

export function NavigationBar() {
  const { role, email, viewOnly } = useSession().profile;
  const pages = usePages();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex max-w-[100rem] flex-wrap items-center gap-x-6 px-4">
        <Link to={paths.home} className="flex h-13 items-center gap-2 font-semibold">
          <Logo className="h-6" />
          {isStaff(role) ? `${config().brandName} Portal` : 'Client Portal'}
        </Link>
        <Button
          variant="ghost"
          className="ml-auto lg:hidden"
          icon={isOpen ? X : Menu}
          aria-label="Menu"
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        />
        <div
          className={clsx(
            'w-full flex-col gap-2 pb-3 lg:flex lg:w-auto lg:flex-1 lg:flex-row lg:items-center lg:pb-0',
            isOpen ? 'flex' : 'hidden',
          )}
        >
          <nav aria-label="Main" className="flex flex-1 flex-col gap-1 lg:flex-row">
            {linksOf(pages, 'main').map(({ label, to }) => (
              <NavLink
                key={to}
                to={to}
                end={to === paths.home}
                onClick={() => setIsOpen(false)}
                className="rounded-md px-3 py-1.5 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current=page]:bg-raised aria-[current=page]:text-ink"
              >
                {label}
              </NavLink>
            ))}
          </nav>
          <div className="flex items-center gap-1">
            {viewOnly && !isStaff(role) && <Badge>View only</Badge>}
            <span className="min-w-0 flex-1 truncate px-3 text-xs text-muted lg:max-xl:hidden">
              {email}
            </span>
            {linksOf(pages, 'account').map(({ label, to, icon: Icon }) => (
              <NavLink
                key={to}
                to={to}
                aria-label={label}
                title={label}
                onClick={() => setIsOpen(false)}
                className={buttonClass('ghost', true)}
              >
                {Icon ? <Icon aria-hidden className="size-4" /> : label}
              </NavLink>
            ))}
            <QuickSearch />
            <ThemeToggle />
            <SignOutButton />
          </div>
        </div>
      </div>
    </header>
  );
}
