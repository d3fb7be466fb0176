import { resetPassword } from 'aws-amplify/auth';
import { useNavigate } from 'react-router-dom';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { EmailField, emailOf } from '../../ui/sign-in-fields';
import { awaitingCode } from './mailed-link';

export function ForgottenPasswordView() {
  const navigate = useNavigate();
  const submit = async (field: ReadField) => {
    const username = emailOf(field);
    await resetPassword({ username });
    await navigate(awaitingCode(paths.resetPassword, username));
  };
  return (
    <Card title="Forgot your password?" description="We will send you a way to choose a new one.">
      <OneStepForm submitLabel="Send reset instructions" onSubmit={submit}>
        <EmailField />
      </OneStepForm>
    </Card>
  );
}
