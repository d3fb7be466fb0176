import {
  useEffect,
  useRef,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
} from 'react';
import { failureTitle } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import type { FormStatus } from './use-form';

interface FormProps {
  form: FormStatus;
  /** Shown above the reason for a failure. */
  errorTitle?: string;
  /** Replaces the notice of a failure. */
  renderError?(error: Error): ReactNode;
  /** Below the fields and the notice. Holds the `SubmitButton`. */
  actions: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A search box only narrows a list of choices, so Enter in it is not the end of the form. */
function keepEnterInSearch(event: KeyboardEvent) {
  const isSearch = event.target instanceof HTMLInputElement && event.target.type === 'search';
  if (isSearch && event.key === 'Enter') event.preventDefault();
}

export function Form({ form, errorTitle, renderError, actions, className, children }: FormProps) {
  const { error, refusal } = form;
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refusal) element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [refusal]);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    // React passes a dialog's events up to any form that the dialog was opened from.
    event.stopPropagation();
    if (!form.ignoresEnter) form.submit();
  };
  return (
    <form
      ref={element}
      noValidate
      onSubmit={submit}
      onKeyDown={keepEnterInSearch}
      className={className ?? 'grid grid-cols-1 gap-4'}
    >
      {children}
      {error && renderError?.(error)}
      {error && !renderError && (
        <Notice tone="bad" title={failureTitle(errorTitle, error)}>
          {error.message}
        </Notice>
      )}
      {actions}
    </form>
  );
}

interface SubmitButtonProps extends Omit<ComponentProps<typeof Button>, 'form'> {
  form: FormStatus;
  busyLabel?: string;
}

export function SubmitButton({ form, busyLabel, children, ...props }: SubmitButtonProps) {
  return (
    <Button
      variant="primary"
      {...props}
      busy={form.isPending}
      // A browser answers Enter in a field by clicking the form's submit button.
      {...(form.ignoresEnter ? { onClick: form.submit } : { type: 'submit' })}
    >
      {(form.isPending && busyLabel) || children}
    </Button>
  );
}

interface FormDialogProps
  extends
    Omit<ComponentProps<typeof Dialog>, 'children'>,
    Omit<FormProps, 'actions' | 'className'> {
  submitLabel: string;
  busyLabel?: string;
  cancelLabel?: string;
  isDangerous?: boolean;
  disabled?: boolean;
  /** Between Cancel and the submit button. */
  otherActions?: ReactNode;
}

export function FormDialog(props: FormDialogProps) {
  const { form, title, description, width, onClose, errorTitle, renderError } = props;
  const actions = (
    <DialogActions>
      <Button onClick={onClose}>{props.cancelLabel ?? 'Cancel'}</Button>
      {props.otherActions}
      <SubmitButton
        form={form}
        variant={props.isDangerous ? 'danger' : 'primary'}
        busyLabel={props.busyLabel}
        disabled={props.disabled}
      >
        {props.submitLabel}
      </SubmitButton>
    </DialogActions>
  );
  return (
    <Dialog {...{ title, description, width, onClose }}>
      <Form {...{ form, errorTitle, renderError, actions }}>{props.children}</Form>
    </Dialog>
  );
}
