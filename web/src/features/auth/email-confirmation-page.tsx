import { confirmSignUp, resendSignUpCode } from 'aws-amplify/auth';
import { useNavigate } from 'react-router-dom';
import { toast } from 'sonner';
import { paths } from '../../lib/paths';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { CodeField, codeOf } from '../../ui/sign-in-fields';
import { AuthFrame, BackToSignIn, linkClass } from './auth-frame';
import { awaitingCode, useMailedLink } from './mailed-link';

/** A link waits for a click too: a mail scanner must not confirm a stranger's sign-up. */
function Confirm({ email, code }: { email: string; code: string }) {
  const navigate = useNavigate();
  const submit = async (field: ReadField) => {
    await confirmSignUp({ username: email, confirmationCode: code || codeOf(field) });
    await navigate(paths.emailConfirmed, { replace: true });
  };
  const resend = () =>
    resendSignUpCode({ username: email }).then(
      () => {
        toast.success('A new code is on its way');
        return navigate(awaitingCode(paths.emailConfirmed, email), { replace: true });
      },
      (error: unknown) => toastError('Failed to send a new code', error),
    );
  return (
    <>
      <Card title={code ? 'Confirm your email' : 'Check your email'}>
        <p className="wrap-anywhere text-muted">
          {code
            ? `Confirm only if you signed up as ${email} yourself.`
            : `To finish signing up, use the message that we sent to ${email}.`}
        </p>
        <OneStepForm submitLabel="Confirm email" onSubmit={submit}>
          {!code && <CodeField />}
        </OneStepForm>
        <button type="button" onClick={resend} className={`${linkClass} self-center`}>
          Send a new code
        </button>
      </Card>
      <BackToSignIn />
    </>
  );
}

export function EmailConfirmationPage() {
  const link = useMailedLink();
  const navigate = useNavigate();
  return (
    <AuthFrame>
      {link.email ? (
        <Confirm key={link.code} {...link} />
      ) : (
        <Card title="Email Confirmed" description="Your account is ready to use.">
          <Button variant="primary" onClick={() => navigate(paths.auth)}>
            Continue to Login
          </Button>
        </Card>
      )}
    </AuthFrame>
  );
}
