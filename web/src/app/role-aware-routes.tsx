import { useEffect, useState } from 'react';
import { Navigate, useLocation, useMatch } from 'react-router-dom';
import type { Profile } from '#shared/users/contracts';
import { AuthFailure } from '../features/auth/auth-failure';
import { clearReturnPath, keepReturnPath, returnPath } from '../features/auth/return-path';
import { SignInPage } from '../features/auth/sign-in-page';
import { signOut, useProfileQuery } from '../features/auth/use-auth';
import { paths } from '../lib/paths';
import { SessionContext } from '../lib/session';
import { AuthError } from './auth-error';
import { FullPageLoading } from './full-page';
import { Shell } from './shell';

function ToSignIn() {
  const { pathname, search } = useLocation();
  useEffect(() => keepReturnPath(pathname + search), [pathname, search]);
  return <Navigate to={paths.auth} replace />;
}

function SignedIn({ profile }: { profile: Profile }) {
  useEffect(clearReturnPath, []);
  return (
    <SessionContext value={{ profile, signOut }}>
      <Shell />
    </SessionContext>
  );
}

/** The query forgets a first failure while it tries again, and the screen should not. */
function useLastFailure({ error, isPending }: { error: Error | null; isPending: boolean }) {
  const [last, setLast] = useState(error);
  if (!isPending && error !== last) setLast(error);
  const shown = isPending ? last : error;
  return shown instanceof AuthFailure ? shown : null;
}

export function RoleAwareRoutes() {
  const query = useProfileQuery();
  const failure = useLastFailure(query);
  const isAtSignIn = useMatch(paths.auth) !== null;
  const profile = query.data;

  // A poor link leaves a signed-in user where they are.
  if (failure && !(profile && failure.kind === 'unreachable')) {
    return <AuthError failure={failure} isRetrying={query.isFetching} />;
  }
  if (profile === undefined) return <FullPageLoading text="Loading your dashboard..." />;
  if (profile === null) return isAtSignIn ? <SignInPage /> : <ToSignIn />;
  // The shell sends a role that may not open this page to the home page.
  if (isAtSignIn) return <Navigate to={returnPath()} replace />;
  return <SignedIn key={profile.userId} profile={profile} />;
}
