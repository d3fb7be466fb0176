import { lazy, Suspense } from 'react';
import { useLocation, useSearchParams } from 'react-router-dom';
import { config } from '../../lib/config';
import { Loading } from '../../ui/query-state';
import { AuthFrame, BackToSignIn } from './auth-frame';
import { useMailedLink } from './mailed-link';

const PasswordView = lazy(async () => ({
  default: (await import('./password-view')).PasswordView,
}));
const MagicLinkView = lazy(async () => ({
  default: (await import('./magic-link-view')).MagicLinkView,
}));
const EmailCodeView = lazy(async () => ({
  default: (await import('./email-code-view')).EmailCodeView,
}));

/** The view that the address names, if this deployment offers it. */
function AddressedView() {
  const { signUpEnabled, emailSignInEnabled } = config();
  const [params] = useSearchParams();
  const view = useMailedLink().code ? 'magic_link' : params.get('view');
  if (emailSignInEnabled && (view === 'magic_link' || view === 'verify_otp')) {
    return (
      <>
        {view === 'magic_link' ? <MagicLinkView /> : <EmailCodeView />}
        <BackToSignIn />
      </>
    );
  }
  if (signUpEnabled && view === 'sign_up') return <PasswordView start="signUp" />;
  return <PasswordView start={view === 'forgotten_password' ? 'forgotPassword' : 'signIn'} />;
}

export function SignInPage() {
  // Any navigation abandons a challenge that is under way.
  const { key, hash } = useLocation();
  return (
    <AuthFrame>
      <Suspense fallback={<Loading />}>
        <AddressedView key={key + hash} />
      </Suspense>
    </AuthFrame>
  );
}
