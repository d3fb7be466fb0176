import { confirmSignIn, signIn } from 'aws-amplify/auth';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { CodeField, codeOf, EmailField, emailOf } from '../../ui/sign-in-fields';
import { linkClass } from './auth-frame';
import { reloadProfile } from './use-auth';

const REFUSALS = [
  'NotAuthorizedException',
  'CodeMismatchException',
  'ExpiredCodeException',
  // The address has a sign-up that is not confirmed.
  'UserLambdaValidationException',
];

function nullIfRefused(error: unknown): null {
  if (error instanceof Error && REFUSALS.includes(error.name)) return null;
  throw error;
}

/** Whether or not Cognito sent a code, the page reads the same, so it gives no account away. */
export function EmailCodeView() {
  const [asked, setAsked] = useState<{ email: string; isCodeExpected: boolean } | null>(null);

  const ask = async (field: ReadField) => {
    const email = emailOf(field);
    const reply = await signIn({
      username: email,
      options: { authFlowType: 'USER_AUTH', preferredChallenge: 'EMAIL_OTP' },
    }).catch(nullIfRefused);
    const isCodeExpected = reply?.nextStep.signInStep === 'CONFIRM_SIGN_IN_WITH_EMAIL_CODE';
    setAsked({ email, isCodeExpected });
  };

  const verify = async (field: ReadField) => {
    const challengeResponse = codeOf(field);
    const reply = asked?.isCodeExpected
      ? await confirmSignIn({ challengeResponse }).catch(nullIfRefused)
      : null;
    if (!reply?.isSignedIn) throw new Error('This code is wrong or has expired.');
    await reloadProfile();
  };

  if (!asked) {
    return (
      <Card key="ask" title="Sign in with a code" description="No password is needed.">
        <OneStepForm submitLabel="Send code" onSubmit={ask}>
          <EmailField />
        </OneStepForm>
      </Card>
    );
  }
  return (
    <Card title="Check your email">
      <p className="wrap-anywhere text-muted">
        If {asked.email} has a confirmed account, a code is on its way. Accounts with an
        authenticator need their password instead.
      </p>
      <OneStepForm submitLabel="Verify" onSubmit={verify}>
        <CodeField />
      </OneStepForm>
      <Link to="?view=verify_otp" className={`${linkClass} self-center`}>
        Send a new code
      </Link>
    </Card>
  );
}
