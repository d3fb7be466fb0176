import { confirmResetPassword } from 'aws-amplify/auth';
import { Link, useNavigate } from 'react-router-dom';
import { toast } from 'sonner';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { CodeField, codeOf, EmailField, emailOf } from '../../ui/sign-in-fields';
import { NewPasswordFields, newPasswordOf } from '../../ui/sign-in-fields';
import { AuthFrame, BackToSignIn, linkClass } from './auth-frame';
import { useMailedLink } from './mailed-link';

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
          <EmailField value={email} />
          {!code && <CodeField />}
          <NewPasswordFields />
        </OneStepForm>
        <Link to={`${paths.auth}?view=forgotten_password`} className={`${linkClass} self-center`}>
          Send a new code
        </Link>
      </Card>
      <BackToSignIn />
    </AuthFrame>
  );
}
