import { useMutation } from '@tanstack/react-query';
import type { AuthFailure } from '../features/auth/auth-failure';
import { reloadProfile, signOut } from '../features/auth/use-auth';
import { Button } from '../ui/button';
import { Failure, ReloadButton } from './full-page';

const REDIRECT_DELAY_MS = 500;

function SignInAgainButton({ children }: { children: string }) {
  const leave = useMutation({
    mutationFn: async () => {
      await new Promise((resolve) => setTimeout(resolve, REDIRECT_DELAY_MS));
      await signOut();
    },
    networkMode: 'always',
  });
  return (
    <Button variant="primary" busy={leave.isPending} onClick={() => leave.mutate()}>
      {leave.isPending ? 'Clearing cached data and redirecting...' : children}
    </Button>
  );
}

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
