import { Check } from 'lucide-react';
import { connectAccount } from '#shared/accounts/contracts';
import { ApiError } from '#shared/api/errors';
import { toastError } from '../../lib/toasts';
import { Form, SubmitButton } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

function failureTitle(error: Error | null): string {
  const checkFailed =
    error instanceof ApiError && /^(starlink_|invalid_credentials)/.test(error.code);
  return checkFailed ? 'Error checking Starlink credentials' : 'Failed to save credentials';
}

interface CredentialsFormProps {
  /** When replacing credentials, the account that they must belong to. */
  accountNumber?: string;
  onSaved(): void;
}

export function CredentialsForm({ accountNumber, onSaved }: CredentialsFormProps) {
  // Without topics: the caller decides what follows a save.
  const form = useForm(
    { ...connectAccount, topics: [] },
    {
      initial: { accountNumber },
      success: ({ productsProblem }) => {
        if (productsProblem)
          toastError('Starlink refuses the product list', new Error(productsProblem));
      },
      onDone: onSaved,
    },
  );
  const isSaved = form.result !== undefined;
  return (
    <Form
      form={form}
      errorTitle={failureTitle(form.error)}
      actions={
        <SubmitButton
          form={form}
          icon={isSaved ? Check : undefined}
          busyLabel="Saving..."
          disabled={isSaved}
        >
          {isSaved ? 'Saved' : 'Save Credentials'}
        </SubmitButton>
      }
    >
      <TextInput form={form} name="clientId" label="Client ID" required autoComplete="off" />
      <TextInput
        form={form}
        name="clientSecret"
        label="API Key"
        type="password"
        required
        autoComplete="new-password"
        hint="The service account's client secret. It is never shown again."
      />
      {!accountNumber && (
        <TextInput
          form={form}
          name="accountNumber"
          label="Account Number"
          optional
          hint="Optional. If given, the credentials must belong to this account."
        />
      )}
    </Form>
  );
}
