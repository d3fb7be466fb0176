import { AccountSettings } from '@aws-amplify/ui-react';
import { useState, type ComponentProps } from 'react';
import { toast } from 'sonner';
import { useSession } from '../../lib/session';
import { passwordText } from '../../ui/amplify-forms';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { AuthenticatorCard } from './authenticator-card';

const { ChangePassword } = AccountSettings;

function PasswordField(props: ComponentProps<typeof ChangePassword.NewPasswordField>) {
  const hint = props.name === 'newPassword' ? passwordText.hint : undefined;
  return <ChangePassword.NewPasswordField {...props} descriptiveText={hint} hideShowPassword />;
}

const components = {
  CurrentPasswordField: PasswordField,
  NewPasswordField: PasswordField,
  ConfirmPasswordField: PasswordField,
};

const displayText = {
  currentPasswordFieldLabel: 'Current password',
  newPasswordFieldLabel: passwordText.newPassword,
  confirmPasswordFieldLabel: passwordText.repeatedPassword,
  updatePasswordButtonText: 'Update password',
};

function ChangePasswordCard() {
  // A new key empties the form, which has no reset of its own.
  const [changes, setChanges] = useState(0);
  const finish = () => {
    setChanges((count) => count + 1);
    toast.success('Password updated');
  };
  return (
    <Card title="Change password">
      <ChangePassword
        key={changes}
        components={components}
        displayText={displayText}
        onSuccess={finish}
      />
    </Card>
  );
}

export function SecurityPage() {
  const { email } = useSession().profile;
  return (
    <div className="mx-auto max-w-lg">
      <Page title="Security" description={<span className="wrap-anywhere">{email}</span>}>
        <AuthenticatorCard />
        <ChangePasswordCard />
      </Page>
    </div>
  );
}
