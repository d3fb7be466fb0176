import clsx from 'clsx';
import { Switch as RadixSwitch } from 'radix-ui';
import { useId, type ComponentProps, type ReactNode } from 'react';
import { controlClass, Field, type FieldProps } from './field';

export function SelectField({
  label,
  hint,
  error,
  ...props
}: FieldProps & ComponentProps<'select'>) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <select {...control} {...props} className={clsx(controlClass, 'h-9 w-full min-w-0')} />
      )}
    </Field>
  );
}

export function TextAreaField({
  label,
  hint,
  error,
  ...props
}: FieldProps & ComponentProps<'textarea'>) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <textarea
          rows={3}
          {...control}
          {...props}
          className={clsx(controlClass, 'w-full py-2', props.className)}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  disabled?: boolean;
  onChange(value: Value): void;
}

/** For toolbars and table rows, where the label is for screen readers only. */
export function Select<Value extends string>({
  label,
  options,
  value,
  disabled,
  onChange,
}: SelectProps<Value>) {
  return (
    <select
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => {
        const option = options[event.target.selectedIndex];
        if (option) onChange(option.value);
      }}
      className={clsx(controlClass, 'max-w-full')}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps) {
  const id = useId();
  return (
    <div className="flex items-start gap-2.5">
      <RadixSwitch.Root
        id={id}
        checked={checked}
        disabled={disabled}
        onCheckedChange={onChange}
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="h-5 w-9 shrink-0 rounded-full bg-muted/60 p-0.5 disabled:opacity-55 aria-checked:bg-action"
      >
        <RadixSwitch.Thumb className="block size-4 rounded-full bg-on-action transition-transform data-[state=checked]:translate-x-4" />
      </RadixSwitch.Root>
      <div className="min-w-0">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
