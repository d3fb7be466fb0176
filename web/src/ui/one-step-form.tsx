import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import { Button } from './button';
import { Notice } from './notice';

/** Gives a submitted field's text by its name. */
export type ReadField = (name: string) => string;

interface OneStepFormProps {
  submitLabel: string;
  /** Shown above the reason for a failure. */
  errorTitle?: string;
  onSubmit(field: ReadField, form: HTMLFormElement): Promise<unknown>;
  children?: ReactNode;
}

/** A few uncontrolled fields and one button. Whatever `onSubmit` throws is shown as it is. */
export function OneStepForm({ submitLabel, errorTitle, onSubmit, children }: OneStepFormProps) {
  const attempt = useMutation({
    mutationFn: (form: HTMLFormElement) => {
      const data = new FormData(form);
      return onSubmit((name) => String(data.get(name) ?? ''), form);
    },
    networkMode: 'always',
  });
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    attempt.mutate(event.currentTarget);
  };
  return (
    <form noValidate onSubmit={submit} className="grid gap-4">
      {children}
      {attempt.error && (
        <Notice tone="bad" title={errorTitle}>
          {attempt.error.message}
        </Notice>
      )}
      <Button type="submit" variant="primary" busy={attempt.isPending}>
        {submitLabel}
      </Button>
    </form>
  );
}
