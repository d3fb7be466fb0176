import clsx from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';

export const controlClass =
  'min-h-8 rounded-md border bg-surface px-2.5 placeholder:text-muted disabled:opacity-55 aria-invalid:border-bad';

export interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
}

interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

/** A label, a hint and an error, tied to whichever control `children` renders. */
export function Field({
  label,
  hint,
  error,
  children,
}: FieldProps & { children(control: ControlProps): ReactNode }) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="grid content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({
        id,
        'aria-invalid': Boolean(error),
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('text-xs', error ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, error, ...props }: FieldProps & ComponentProps<'input'>) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          {...props}
          className={clsx(controlClass, 'h-9 w-full min-w-0', props.className)}
        />
      )}
    </Field>
  );
}

export function Checkbox({ label, ...props }: { label: ReactNode } & ComponentProps<'input'>) {
  return (
    <label className="inline-flex min-h-8 items-center gap-2">
      <input type="checkbox" {...props} className="size-4 shrink-0 accent-action" />
      {label}
    </label>
  );
}

/** For a checkbox or a group of controls, which `Field` does not frame. */
export function FieldError({ children }: { children: string | undefined }) {
  if (!children) return null;
  return (
    <p role="alert" className="text-xs text-bad">
      {children}
    </p>
  );
}
