import { confirmSignIn } from 'aws-amplify/auth';
import { Card } from '../../ui/card';
import { OneStepForm } from '../../ui/one-step-form';
import { CodeField, codeOf, NewPasswordFields, newPasswordOf } from '../../ui/sign-in-fields';
import { reloadProfile } from './use-auth';

async function answer(challengeResponse: string) {
  const { isSignedIn } = await confirmSignIn({ challengeResponse });
  if (!isSignedIn) throw new Error('That did not sign you in. Go back and sign in again.');
  await reloadProfile();
}

export function FirstPasswordView() {
  return (
    <Card title="Choose your password" description="It replaces the one in your invitation.">
      <OneStepForm submitLabel="Update password" onSubmit={(field) => answer(newPasswordOf(field))}>
        <NewPasswordFields />
      </OneStepForm>
    </Card>
  );
}

export function AuthenticatorView() {
  return (
    <Card
      title="Check your authenticator"
      description="Enter the six digits that it shows. If you have lost it, ask an admin to reset it."
    >
      <OneStepForm submitLabel="Verify" onSubmit={(field) => answer(codeOf(field))}>
        <CodeField label="Authenticator code" />
      </OneStepForm>
    </Card>
  );
}
