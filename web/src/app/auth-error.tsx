import type { AuthFailure } from '../features/auth/auth-failure';
import { reloadProfile } from '../features/auth/use-auth';
import { Button } from '../ui/button';
import { Failure, ReloadButton } from './full-page';
import { SignInAgainButton } from './sign-in-again-button';

function Actions({ kind, isRetrying }: { kind: AuthFailure['kind']; isRetrying: boolean }) {
  switch (kind) {
    case 'stale':
      return <SignInAgainButton>Clear Cache & Login</SignInAgainButton>;
    case 'refused':
      return <SignInAgainButton>Return to Login</SignInAgainButton>;
    case 'unreadable':
      return (
        <>
          <SignInAgainButton>Clear Cache & Reload</SignInAgainButton>
          <ReloadButton />
        </>
      );
    case 'unreachable':
      return (
        <>
          <Button variant="primary" busy={isRetrying} onClick={reloadProfile}>
            {isRetrying ? 'Refreshing authentication...' : 'Refresh Authentication'}
          </Button>
          <ReloadButton />
        </>
      );
  }
}

export function AuthError({ failure, isRetrying }: { failure: AuthFailure; isRetrying: boolean }) {
  const { kind, message, detail } = failure;
  const title = kind === 'unreadable' ? 'Authentication Cache Error' : 'Authentication Error';
  return (
    <main>
      <Failure title={title} message={message} detail={detail}>
        <Actions kind={kind} isRetrying={isRetrying} />
      </Failure>
    </main>
  );
}
