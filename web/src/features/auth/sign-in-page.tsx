import { lazy, Suspense, useState } from 'react';
import { useLocation, useSearchParams } from 'react-router-dom';
import { config } from '../../lib/config';
import { Loading } from '../../ui/query-state';
import { AuthFrame, BackToSignIn } from './auth-frame';
import { useMailedLink } from './mailed-link';
import { PasswordView, type Challenge } from './password-view';

const views = {
  sign_up: lazy(async () => ({ default: (await import('./sign-up-view')).SignUpView })),
  forgotten_password: lazy(async () => ({
    default: (await import('./forgotten-password-view')).ForgottenPasswordView,
  })),
  magic_link: lazy(async () => ({ default: (await import('./magic-link-view')).MagicLinkView })),
  verify_otp: lazy(async () => ({ default: (await import('./email-code-view')).EmailCodeView })),
  update_password: lazy(async () => ({
    default: (await import('./challenge-views')).FirstPasswordView,
  })),
  authenticator: lazy(async () => ({
    default: (await import('./challenge-views')).AuthenticatorView,
  })),
};

/** The view that the address names, if this deployment offers it. */
function useAddressedView() {
  const { signUpEnabled, emailSignInEnabled } = config();
  const [params] = useSearchParams();
  const view = useMailedLink().code ? 'magic_link' : params.get('view');
  if (view === 'sign_up') return signUpEnabled ? view : null;
  if (view === 'magic_link' || view === 'verify_otp') return emailSignInEnabled ? view : null;
  return view === 'forgotten_password' ? view : null;
}

function CurrentView() {
  const [challenge, setChallenge] = useState<Challenge | null>(null);
  const view = useAddressedView() ?? challenge;
  if (!view) return <PasswordView onChallenge={setChallenge} />;
  const View = views[view];
  return (
    <Suspense fallback={<Loading />}>
      <View />
      <BackToSignIn />
    </Suspense>
  );
}

export function SignInPage() {
  // Any navigation abandons a challenge that is under way.
  const { key, hash } = useLocation();
  return (
    <AuthFrame>
      <CurrentView key={key + hash} />
    </AuthFrame>
  );
}
