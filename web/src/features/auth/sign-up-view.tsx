import { signUp } from 'aws-amplify/auth';
import { useNavigate } from 'react-router-dom';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { EmailField, emailOf, NewPasswordFields, newPasswordOf } from '../../ui/sign-in-fields';
import { awaitingCode } from './mailed-link';

export function SignUpView() {
  const navigate = useNavigate();
  const submit = async (field: ReadField) => {
    const email = emailOf(field);
    const password = newPasswordOf(field);
    await signUp({ username: email, password, options: { userAttributes: { email } } });
    await navigate(awaitingCode(paths.emailConfirmed, email));
  };
  return (
    <Card
      title="Create an account"
      description="You will see service lines once your provider links you to them."
    >
      <OneStepForm submitLabel="Sign up" onSubmit={submit}>
        <EmailField />
        <NewPasswordFields />
      </OneStepForm>
    </Card>
  );
}
