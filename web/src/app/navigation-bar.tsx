import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { LogOut, Menu, ShieldCheck, X } from 'lucide-react';
import { useState } from 'react';
import { Link, NavLink } from 'react-router-dom';
import { toast } from 'sonner';
import { can, isStaff } from '#shared/access/permissions';
import { QuickSearch } from '../features/search/quick-search';
import { config } from '../lib/config';
import { paths } from '../lib/paths';
import { useSession } from '../lib/session';
import { toastError } from '../lib/toasts';
import { Badge } from '../ui/badge';
import { Button, buttonClass } from '../ui/button';
import { Logo } from '../ui/logo';
import { ThemeToggle } from '../ui/theme-toggle';
import { navigation } from './pages';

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
            {navigation
              .filter((link) => can(role, link.permission))
              .map(({ label, to }) => (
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
            <NavLink
              to={paths.security}
              aria-label="Security"
              title="Security"
              onClick={() => setIsOpen(false)}
              className={buttonClass('ghost', true)}
            >
              <ShieldCheck aria-hidden className="size-4" />
            </NavLink>
            <QuickSearch />
            <ThemeToggle />
            <SignOutButton />
          </div>
        </div>
      </div>
    </header>
  );
}
