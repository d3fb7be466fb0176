import { Checkbox, FieldError } from '../../ui/field';

interface CheckboxGroupProps<Value> {
  label: string;
  options: readonly { value: Value; label: string; hint?: string }[];
  value: Value[];
  error?: string;
  onChange(value: Value[]): void;
}

/** Several of a few choices. Spread a `useField` into it. */
export function CheckboxGroup<Value extends string>(props: CheckboxGroupProps<Value>) {
  const { label, options, value: chosen, error, onChange } = props;
  const toggle = (value: Value) =>
    onChange(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  return (
    <fieldset className="grid min-w-0">
      <legend className="font-medium">{label}</legend>
      {options.map((option) => (
        <div key={option.value}>
          <Checkbox
            label={option.label}
            checked={chosen.includes(option.value)}
            onChange={() => toggle(option.value)}
          />
          {option.hint && <p className="-mt-1 mb-1 pl-6 text-xs text-muted">{option.hint}</p>}
        </div>
      ))}
      <FieldError>{error}</FieldError>
    </fieldset>
  );
}
