import { signIn } from 'aws-amplify/auth';
import { Link, useNavigate } from 'react-router-dom';
import { config } from '../../lib/config';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { CurrentPasswordField, EmailField, emailOf, passwordOf } from '../../ui/sign-in-fields';
import { linkClass } from './auth-frame';
import { awaitingCode } from './mailed-link';
import { reloadProfile } from './use-auth';

export type Challenge = 'update_password' | 'authenticator';

function ViewLink({ view, children }: { view: string; children: string }) {
  return (
    <Link to={`?view=${view}`} className={linkClass}>
      {children}
    </Link>
  );
}

export function PasswordView({ onChallenge }: { onChallenge(challenge: Challenge): void }) {
  const { signUpEnabled, emailSignInEnabled } = config();
  const navigate = useNavigate();

  const submit = async (field: ReadField) => {
    const username = emailOf(field);
    const { signInStep } = (await signIn({ username, password: passwordOf(field) })).nextStep;
    switch (signInStep) {
      case 'DONE':
        return reloadProfile();
      case 'CONFIRM_SIGN_IN_WITH_NEW_PASSWORD_REQUIRED':
        return onChallenge('update_password');
      case 'CONFIRM_SIGN_IN_WITH_TOTP_CODE':
        return onChallenge('authenticator');
      case 'CONFIRM_SIGN_UP':
        return navigate(awaitingCode(paths.emailConfirmed, username));
      case 'RESET_PASSWORD':
        return navigate(awaitingCode(paths.resetPassword, username));
      default:
        throw new Error(`This account needs a step that the portal lacks (${signInStep})`);
    }
  };

  return (
    <>
      <Card>
        <OneStepForm submitLabel="Sign in" onSubmit={submit}>
          <EmailField />
          <CurrentPasswordField label="Password" />
        </OneStepForm>
        {emailSignInEnabled && (
          <div className="-mb-1 flex flex-wrap justify-between gap-x-4 border-t pt-3">
            <ViewLink view="magic_link">Send me a magic link</ViewLink>
            <ViewLink view="verify_otp">Send me a code</ViewLink>
          </div>
        )}
      </Card>
      <div className="grid justify-items-center">
        <ViewLink view="forgotten_password">Forgot your password?</ViewLink>
        {signUpEnabled && <ViewLink view="sign_up">No account yet? Sign up</ViewLink>}
      </div>
    </>
  );
}
