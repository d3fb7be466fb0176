import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import type { FieldPath, FieldValues } from 'react-hook-form';
import { SelectField, TextAreaField } from '../../ui/controls';
import { DateField } from '../../ui/date-field';
import { Checkbox, FieldError, TextField } from '../../ui/field';
import { useField, type BoundField, type FormState } from './use-form';

interface Binding<Values extends FieldValues> {
  form: FormState<Values>;
  name: FieldPath<Values>;
}

type InputProps<Values extends FieldValues, Props> = Binding<Values> &
  Omit<Props, 'form' | 'name' | 'value' | 'checked' | 'onChange'>;

interface Optional {
  /** Left empty, the field is not sent at all. */
  optional?: boolean;
}

type TextProps = ComponentProps<typeof TextField> & Optional;

function useText<Values extends FieldValues>({ form, name, optional }: Binding<Values> & Optional) {
  const field: BoundField<unknown> = useField(form, name);
  return {
    value: String(field.value ?? ''),
    error: field.error,
    onChange: ({ target }: { target: { value: string } }) =>
      field.onChange(optional && !target.value.trim() ? undefined : target.value),
  };
}

export function TextInput<Values extends FieldValues>(props: InputProps<Values, TextProps>) {
  const { form, name, optional, error, ...rest } = props;
  const text = useText({ form, name, optional });
  return <TextField {...rest} {...text} error={text.error ?? error} />;
}

/** Holds a day as `2030-01-31`. */
export function DateInput<Values extends FieldValues>(props: InputProps<Values, TextProps>) {
  const { form, name, optional, error, ...rest } = props;
  const text = useText({ form, name, optional });
  const onChange = (value: string) => text.onChange({ target: { value } });
  return <DateField {...rest} value={text.value} error={text.error ?? error} onChange={onChange} />;
}

export function TextAreaInput<Values extends FieldValues>(
  props: InputProps<Values, ComponentProps<typeof TextAreaField> & Optional>,
) {
  const { form, name, optional, error, ...rest } = props;
  const text = useText({ form, name, optional });
  return <TextAreaField {...rest} {...text} error={text.error ?? error} />;
}

/** Holds a number, or NaN for other text, which every contract refuses. */
export function NumberInput<Values extends FieldValues>(props: InputProps<Values, TextProps>) {
  const { form, name, optional, error, ...rest } = props;
  const field: BoundField<unknown> = useField(form, name);
  const read = (text: string) => {
    if (text.trim()) return Number(text);
    return optional ? undefined : NaN;
  };
  // The text is kept too, or "1." would turn into "1" while it is typed.
  const [typed, setTyped] = useState('');
  return (
    <TextField
      inputMode="numeric"
      {...rest}
      value={Object.is(read(typed), field.value) ? typed : String(field.value ?? '')}
      error={error ?? field.error}
      onChange={({ target }) => {
        setTyped(target.value);
        field.onChange(read(target.value));
      }}
    />
  );
}

interface SelectProps extends Omit<ComponentProps<typeof SelectField>, 'children'> {
  options: readonly { value: string | number; label: string }[];
  /** Adds a first option, so named, that leaves the field out. */
  blank?: string;
}

export function SelectInput<Values extends FieldValues>(props: InputProps<Values, SelectProps>) {
  const { form, name, options, blank, error, ...rest } = props;
  const field: BoundField<unknown> = useField(form, name);
  return (
    <SelectField
      {...rest}
      value={String(field.value ?? '')}
      error={field.error ?? error}
      onChange={({ target }) =>
        field.onChange(options.find(({ value }) => String(value) === target.value)?.value)
      }
    >
      {blank !== undefined && <option value="">{blank}</option>}
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}

interface RadioProps {
  label: string;
  options: readonly { value: string | boolean; label: ReactNode; hint?: string }[];
}

export function RadioInput<Values extends FieldValues>(props: Binding<Values> & RadioProps) {
  const { form, name, label, options } = props;
  const field: BoundField<unknown> = useField(form, name);
  const group = useId();
  return (
    <fieldset
      role="radiogroup"
      tabIndex={-1}
      aria-invalid={Boolean(field.error)}
      className="grid min-w-0 grid-cols-1 gap-1.5"
    >
      <legend className="mb-1.5 font-medium">{label}</legend>
      {options.map((option) => (
        <label
          key={String(option.value)}
          className="flex items-center gap-3 rounded-md border p-2.5 has-checked:border-accent"
        >
          <input
            type="radio"
            name={group}
            checked={option.value === field.value}
            onChange={() => field.onChange(option.value)}
            className="size-4 shrink-0 accent-action"
          />
          <span className="grid min-w-0">
            {option.label}
            {option.hint && <span className="text-xs text-muted">{option.hint}</span>}
          </span>
        </label>
      ))}
      <FieldError>{field.error}</FieldError>
    </fieldset>
  );
}

export function CheckboxInput<Values extends FieldValues>(
  props: InputProps<Values, ComponentProps<typeof Checkbox>>,
) {
  const { form, name, ...rest } = props;
  const field: BoundField<unknown> = useField(form, name);
  return (
    <>
      <Checkbox
        {...rest}
        aria-invalid={Boolean(field.error)}
        checked={field.value === true}
        onChange={({ target }) => field.onChange(target.checked)}
      />
      <FieldError>{field.error}</FieldError>
    </>
  );
}
