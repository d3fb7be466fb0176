import { zodResolver } from '@hookform/resolvers/zod';
import { Check } from 'lucide-react';
import { useForm } from 'react-hook-form';
import { connectAccount, credentialsInputSchema } from '#shared/accounts/contracts';
import { ApiError } from '#shared/api/errors';
import { useMutation } from '@tanstack/react-query';
import { callApi } from '../../lib/api';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';

function failureTitle(error: Error): string {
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
  const form = useForm({
    resolver: zodResolver(credentialsInputSchema),
    defaultValues: { accountNumber },
  });
  const { errors } = form.formState;
  const save = useMutation({
    mutationFn: () => callApi(connectAccount, form.getValues()),
    networkMode: 'always',
    onSuccess: onSaved,
  });

  return (
    <form noValidate onSubmit={form.handleSubmit(() => save.mutate())} className="grid gap-4">
      <TextField
        label="Client ID"
        required
        autoComplete="off"
        error={errors.clientId?.message}
        {...form.register('clientId')}
      />
      <TextField
        label="API Key"
        type="password"
        required
        autoComplete="new-password"
        hint="The service account's client secret. It is never shown again."
        error={errors.clientSecret?.message}
        {...form.register('clientSecret')}
      />
      {!accountNumber && (
        <TextField
          label="Account Number"
          hint="Optional. If given, the credentials must belong to this account."
          error={errors.accountNumber?.message}
          {...form.register('accountNumber')}
        />
      )}
      {save.error && (
        <Notice tone="bad" title={failureTitle(save.error)}>
          {save.error.message}
        </Notice>
      )}
      <Button
        type="submit"
        variant="primary"
        icon={save.isSuccess ? Check : undefined}
        busy={save.isPending}
        disabled={save.isSuccess}
      >
        {save.isPending ? 'Saving...' : save.isSuccess ? 'Saved' : 'Save Credentials'}
      </Button>
    </form>
  );
}
