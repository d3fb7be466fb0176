import { PasswordField, TextField } from '@aws-amplify/ui-react';
import { confirmResetPassword } from 'aws-amplify/auth';
import { Link, useNavigate } from 'react-router-dom';
import { toast } from 'sonner';
import { config } from '../../lib/config';
import { paths } from '../../lib/paths';
import { passwordText } from '../../ui/amplify-forms';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { CodeField, codeOf, emailOf } from '../../ui/sign-in-fields';
import { AuthFrame, BackToSignIn, linkClass } from './auth-frame';
import { useMailedLink } from './mailed-link';

const secret = { autoComplete: 'new-password', hideShowPassword: true, isRequired: true };

function newPasswordOf(field: ReadField): string {
  const password = field('password');
  if (password !== field('repeated')) throw new Error(passwordText.mismatch);
  if (password.length < config().passwordMinLength) throw new Error(passwordText.tooShort);
  return password;
}

/**
 * Amplify's fields without its Authenticator. That reaches this step only by sending another code,
 * which cancels the one in the link, and it shows nothing while someone is signed in.
 */
export function ResetPasswordPage() {
  const { email, code } = useMailedLink();
  const navigate = useNavigate();
  const submit = async (field: ReadField) => {
    await confirmResetPassword({
      newPassword: newPasswordOf(field),
      username: emailOf(field),
      confirmationCode: code || codeOf(field),
    });
    toast.success('Password updated. Sign in with the new one.');
    await navigate(paths.auth, { replace: true });
  };
  const instructions = 'Check your email. If the address has an account, we sent it a code.';
  return (
    <AuthFrame>
      <Card key={email + code} title="Reset Password" description={code ? undefined : instructions}>
        <OneStepForm
          submitLabel="Update password"
          errorTitle="Failed to reset password"
          onSubmit={submit}
        >
          <TextField
            label="Email"
            name="email"
            type="email"
            autoComplete="username"
            defaultValue={email}
            isRequired
          />
          {!code && <CodeField />}
          <PasswordField
            {...secret}
            name="password"
            label={passwordText.newPassword}
            descriptiveText={passwordText.hint}
          />
          <PasswordField {...secret} name="repeated" label={passwordText.repeatedPassword} />
        </OneStepForm>
        <Link to={`${paths.auth}?view=forgotten_password`} className={`${linkClass} self-center`}>
          Send a new code
        </Link>
      </Card>
      <BackToSignIn />
    </AuthFrame>
  );
}
