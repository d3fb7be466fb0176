import { Authenticator, useAuthenticator, type AuthenticatorProps } from '@aws-amplify/ui-react';
import { useEffect } from 'react';
import { Link, Navigate } from 'react-router-dom';
import { config } from '../../lib/config';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { Loading } from '../../ui/query-state';
import { cleanEmail } from '../../ui/sign-in-fields';
import { BackToSignIn, linkClass } from './auth-frame';
import { awaitingCode } from './mailed-link';
import { codeField, emailField, newPasswordFields, passwordField } from './password-fields';
import { services } from './password-services';
import { reloadProfile } from './use-auth';

type Start = NonNullable<AuthenticatorProps['initialState']>;

const HEADINGS: Record<string, { title: string; description: string }> = {
  signUp: {
    title: 'Create an account',
    description: 'You will see service lines once your provider links you to them.',
  },
  forgotPassword: {
    title: 'Forgot your password?',
    description: 'We will send you a way to choose a new one.',
  },
  forceNewPassword: {
    title: 'Choose your password',
    description: 'It replaces the one in your invitation.',
  },
  confirmSignIn: {
    title: 'Check your authenticator',
    description:
      'Enter the six digits that it shows. If you have lost it, ask an admin to reset it.',
  },
};

/** These steps have pages of their own, which an e-mail's link opens too. */
const MAILED_STEPS: Record<string, string> = {
  confirmSignUp: paths.emailConfirmed,
  confirmResetPassword: paths.resetPassword,
};

const formFields = {
  signIn: { username: emailField, password: passwordField },
  signUp: { email: emailField, ...newPasswordFields },
  forgotPassword: { username: emailField },
  forceNewPassword: newPasswordFields,
  confirmSignIn: { confirmation_code: { ...codeField, label: 'Authenticator code' } },
};

const components = {
  SignIn: { Footer: () => null },
  ForgotPassword: { Header: () => null },
  ForceNewPassword: { Header: () => null },
  ConfirmSignIn: { Header: () => null },
};

function ViewLink({ view, children }: { view: string; children: string }) {
  return (
    <Link to={`?view=${view}`} className={linkClass}>
      {children}
    </Link>
  );
}

function SignedIn() {
  useEffect(() => void reloadProfile(), []);
  return <Loading />;
}

function Steps({ start }: { start: Start }) {
  const { signUpEnabled, emailSignInEnabled } = config();
  const { authStatus, route, username, updateBlur } = useAuthenticator();
  if (authStatus === 'authenticated') return <SignedIn />;
  const mailedStep = MAILED_STEPS[route];
  if (mailedStep) return <Navigate to={awaitingCode(mailedStep, cleanEmail(username))} />;

  // Amplify checks only the fields that were left, so Enter would send a mistyped confirmation.
  const checkNewPassword = () => {
    if (route !== 'signUp' && route !== 'forceNewPassword') return;
    for (const name of Object.keys(newPasswordFields)) updateBlur({ name });
  };

  const heading = HEADINGS[route];
  const isAtSignIn = route === 'signIn';
  return (
    <>
      <Card {...heading} className={heading || isAtSignIn ? undefined : 'hidden'}>
        <div onSubmitCapture={checkNewPassword}>
          <Authenticator
            initialState={start}
            hideSignUp={start !== 'signUp'}
            formFields={formFields}
            components={components}
            services={services}
          />
        </div>
        {isAtSignIn && emailSignInEnabled && (
          <div className="-mb-1 flex flex-wrap justify-between gap-x-4 border-t pt-3">
            <ViewLink view="magic_link">Send me a magic link</ViewLink>
            <ViewLink view="verify_otp">Send me a code</ViewLink>
          </div>
        )}
      </Card>
      {heading && <BackToSignIn />}
      {isAtSignIn && (
        <div className="grid justify-items-center">
          <ViewLink view="forgotten_password">Forgot your password?</ViewLink>
          {signUpEnabled && <ViewLink view="sign_up">No account yet? Sign up</ViewLink>}
        </div>
      )}
    </>
  );
}

/** Amplify's Authenticator: the form at `start`, then whichever challenges Cognito sets. */
export function PasswordView({ start }: { start: Start }) {
  return (
    <Authenticator.Provider>
      <Steps start={start} />
    </Authenticator.Provider>
  );
}
