import { Component, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { messageOf } from '#shared/api/errors';
import { reloadProfile } from '../features/auth/use-auth';
import { paths } from '../lib/paths';
import { buttonClass } from '../ui/button';
import { Failure, ReloadButton } from './full-page';
import { reloadIfOutdated } from './reload-if-outdated';
import { SignInAgainButton } from './sign-in-again-button';

const SESSION_CHECK_DELAY_MS = 1000;

interface Props {
  path: string;
  children: ReactNode;
}

interface State {
  path: string;
  message: string | null;
}

class Boundary extends Component<Props, State> {
  override state: State = { path: this.props.path, message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  static getDerivedStateFromProps({ path }: Props, state: State) {
    return path === state.path ? null : { path, message: null };
  }

  override componentDidCatch() {
    // If the check itself fails, the error below is still the right thing to show.
    reloadIfOutdated().catch(() => null);
    // Only the auth layer ends a session. If it finds this one gone, the routes go to sign-in.
    setTimeout(() => void reloadProfile(), SESSION_CHECK_DELAY_MS);
  }

  override render() {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return (
      <Failure
        title="An unexpected error occurred"
        message="This page could not be shown. Reloading usually helps."
        detail={message}
      >
        <ReloadButton />
        <a href={paths.home} className={buttonClass()}>
          Go to Dashboard
        </a>
        <SignInAgainButton variant="ghost" onSignedOut={() => location.assign(paths.auth)}>
          Return to Login
        </SignInAgainButton>
      </Failure>
    );
  }
}

/** Catches a page that fails to load or render, until the next.  */
export function ErrorBoundary({ children }: { children: ReactNode }) {
  return <Boundary path={useLocation().pathname}>{children}</Boundary>;
}
