import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { config } from '../../lib/config';
import { paths } from '../../lib/paths';
import { Logo } from '../../ui/logo';
import { ThemeToggle } from '../../ui/theme-toggle';

export const linkClass = 'py-1 text-accent hover:underline';

/** The page round every form that is used while signed out. */
export function AuthFrame({ children }: { children: ReactNode }) {
  const name = `${config().brandName} Portal`;
  return (
    <main className="mx-auto grid min-h-dvh max-w-sm grid-cols-1 content-center gap-4 p-4">
      <title>{name}</title>
      <div className="absolute top-3 right-3">
        <ThemeToggle />
      </div>
      <div className="mb-2 grid justify-items-center gap-3">
        <Logo className="h-11" />
        <h1 className="text-xl font-semibold tracking-tight">{name}</h1>
      </div>
      {children}
    </main>
  );
}

export function BackToSignIn() {
  return (
    <Link to={paths.auth} className={`${linkClass} justify-self-center`}>
      Back to sign in
    </Link>
  );
}
