import { updatePassword } from 'aws-amplify/auth';
import { toast } from 'sonner';
import { useSession } from '../../lib/session';
import { Card } from '../../ui/card';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { Page } from '../../ui/page';
import { CurrentPasswordField, passwordOf } from '../../ui/sign-in-fields';
import { NewPasswordFields, newPasswordOf } from '../../ui/sign-in-fields';
import { AuthenticatorCard } from './authenticator-card';

async function changePassword(field: ReadField, form: HTMLFormElement) {
  await updatePassword({ oldPassword: passwordOf(field), newPassword: newPasswordOf(field) });
  form.reset();
  toast.success('Password updated');
}

export function SecurityPage() {
  const { email } = useSession().profile;
  return (
    <div className="mx-auto max-w-lg">
      <Page title="Security" description={<span className="wrap-anywhere">{email}</span>}>
        <AuthenticatorCard />
        <Card title="Change password">
          <OneStepForm submitLabel="Update password" onSubmit={changePassword}>
            <CurrentPasswordField label="Current password" />
            <NewPasswordFields />
          </OneStepForm>
        </Card>
      </Page>
    </div>
  );
}
