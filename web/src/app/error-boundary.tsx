import { Component, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { ApiError, messageOf } from '#shared/api/errors';
import { signOut } from '../features/auth/use-auth';
import { paths } from '../lib/paths';
import { buttonClass } from '../ui/button';
import { Failure, ReloadButton } from './full-page';

const REDIRECT_DELAY_MS = 1000;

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

  override componentDidCatch(error: unknown) {
    if (!(error instanceof ApiError && error.status === 401)) return;
    setTimeout(() => void signOut().finally(() => location.assign(paths.auth)), REDIRECT_DELAY_MS);
  }

  override render() {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return (
      <Failure title="An unexpected error occurred" message={message}>
        <ReloadButton />
        <a href={paths.home} className={buttonClass()}>
          Go to Dashboard
        </a>
      </Failure>
    );
  }
}

/** Catches a page that fails to load or render, until the next. Only a refused token signs out. */
export function ErrorBoundary({ children }: { children: ReactNode }) {
  return <Boundary path={useLocation().pathname}>{children}</Boundary>;
}
