import { useCallback, useEffect, useRef, useState } from 'react';
import {
  get,
  useForm as useHookForm,
  type DefaultValues,
  type FieldPath,
  type FieldPathValue,
  type FieldValues,
} from 'react-hook-form';
import { toast } from 'sonner';
import type * as z from 'zod';
import type { Operation } from '#shared/api/operation';
import { useCommand } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import {
  contractProblems,
  describeUnplaced,
  problemAt,
  refusedFields,
  stillRefused,
  unnested,
  type Problems,
} from './problems';

interface FormOptions<Values, Input, Result> {
  /** Read once, so a refetch never replaces what was typed. */
  initial?: NoInfer<DefaultValues<Values>>;
  /**
   * Adds what no field holds. Annotate `values` where the fields differ from the input.
   * `requestId` stays the same until a send succeeds, so that a retry cannot buy twice.
   */
  toInput?(values: Values, requestId: string): NoInfer<Input>;
  /** The key of the input that holds the fields, if they are not at its top. */
  nestedIn?: string;
  /** In place of one call of the operation, such as starting a batch and following it to its end. */
  send?(): Promise<Result>;
  /** Rules of this form alone. Their messages come before the contract's. */
  check?(values: NoInfer<Values>): Record<string, string | false | undefined>;
  /** For a form that spends money or is itself a confirmation: its button must be pressed. */
  ignoresEnter?: boolean;
  /** If true, a valid submit only sets `isConfirming`. Nothing is sent until `confirm`. */
  needsConfirming?(values: NoInfer<Values>): boolean;
  /** A toast's text, or a function that gives it or shows its own. Runs even if the form has closed. */
  success?: string | ((result: Result, values: NoInfer<Values>) => string | undefined);
  /** Reports a failure in place of the form's notice: a toast's title, or a function. */
  failure?: string | ((error: Error) => void);
  /** After a success, if the form is still on screen. */
  onDone?(result: Result): void;
  /** When a submit is stopped before it is sent. */
  onInvalid?(): void;
}

/** What a form's frame and button need, whatever its fields. */
export interface FormStatus {
  isPending: boolean;
  ignoresEnter: boolean;
  /** What went wrong that no field on screen shows. */
  error: Error | null;
  /** Is another object each time that a submit is refused, here or by the server. */
  refusal: object | null;
  submit(): void;
}

export interface FormState<Values extends FieldValues, Result = unknown> extends FormStatus {
  values: Values;
  /** Whether the input would pass now, submitted or not. */
  isValid: boolean;
  problems: Problems;
  result: Result | undefined;
  set<Name extends FieldPath<Values>>(name: Name, value: FieldPathValue<Values, Name>): void;
  isConfirming: boolean;
  confirm(): void;
  /** Forgets the last submit, with its result and errors. The values stay. */
  clearOutcome(): void;
  /** For `useField`: marks a field as on screen, until the returned function is called. */
  showField(name: string): () => void;
}

function useShownFields() {
  const [shown, setShown] = useState<string[]>([]);
  const showField = useCallback((name: string) => {
    setShown((names) => [...names, name]);
    return () => setShown((names) => names.filter((_, at) => at !== names.indexOf(name)));
  }, []);
  return { shown, showField };
}

/** The values of a form that calls `operation`, checked by its contract and then by the server. */
export function useForm<
  Input extends FieldValues,
  Output extends z.ZodType,
  Values extends FieldValues = Input,
>(
  operation: Operation<z.ZodType<unknown, Input>, Output>,
  options: FormOptions<Values, Input, z.output<Output>> = {},
): FormState<Values, z.output<Output>> {
  const { initial, toInput, nestedIn, check, success, failure } = options;
  const { watch, setValue } = useHookForm<Values>({ defaultValues: initial });
  const command = useCommand<z.ZodType, Output>(operation, {}, options.send);
  const { shown, showField } = useShownFields();
  const [requestId, setRequestId] = useState(() => crypto.randomUUID());
  const [wasSubmitted, setSubmitted] = useState(false);
  const [stop, setStop] = useState<object | null>(null);
  const [isConfirming, setConfirming] = useState(false);
  // `isPending` is a render behind, which a double click can beat.
  const isSending = useRef(false);

  // A copy, as react-hook-form changes its own in place.
  const values = structuredClone(watch());
  const input = toInput ? toInput(values, requestId) : values;
  const found = unnested(contractProblems(operation.input, input), nestedIn);
  for (const [name, message] of Object.entries(check?.(values) ?? {})) {
    if (message) found[name] = message;
  }
  const isValid = Object.keys(found).length === 0;
  const invalid = wasSubmitted ? found : {};
  const refused = unnested(refusedFields(command.error), nestedIn);
  const unedited = stillRefused(refusedFields(command.error), command.variables, input);

  const unplacedError = () => {
    const unplaced = describeUnplaced(invalid, shown);
    if (unplaced) return new Error(unplaced);
    const isAtFields = Object.keys(refused).length > 0 && !describeUnplaced(refused, shown);
    return isAtFields || failure ? null : command.error;
  };
  const reportSuccess = (result: z.output<Output>) => {
    const text = typeof success === 'function' ? success(result, values) : success;
    if (text) toast.success(text);
  };
  const reportFailure = (error: Error) => {
    if (typeof failure === 'function') failure(error);
    else if (failure) toastError(failure, error);
  };
  const onSuccess = (result: z.output<Output>) => {
    setRequestId(crypto.randomUUID());
    setSubmitted(false);
    options.onDone?.(result);
  };
  const send = (isConfirmed: boolean) => {
    if (isSending.current) return;
    setConfirming(false);
    setSubmitted(true);
    if (!isValid) {
      command.reset();
      setStop({});
      options.onInvalid?.();
      return;
    }
    setStop(null);
    if (!isConfirmed && options.needsConfirming?.(values)) {
      setConfirming(true);
      return;
    }
    isSending.current = true;
    void command
      .mutateAsync(input, { onSuccess })
      .then(reportSuccess, reportFailure)
      .finally(() => (isSending.current = false));
  };

  return {
    values,
    isValid,
    problems: { ...unnested(unedited, nestedIn), ...invalid },
    error: unplacedError(),
    result: command.data,
    isPending: command.isPending,
    ignoresEnter: options.ignoresEnter ?? false,
    refusal: command.error ?? stop,
    set: setValue,
    submit: () => send(false),
    isConfirming,
    confirm: () => send(true),
    clearOutcome: () => {
      setConfirming(false);
      setSubmitted(false);
      if (!command.isPending) command.reset();
    },
    showField,
  };
}

export interface BoundField<Value> {
  value: Value;
  error: string | undefined;
  onChange(value: Value): void;
}

/** Says that the caller shows the problems at this path, so that the form's notice does not. */
export function useShown(
  { showField }: Pick<FormState<FieldValues>, 'showField'>,
  path: string,
): void {
  useEffect(() => showField(path), [showField, path]);
}

/** Binds any control to a field. The control must show `error`, as the form then does not. */
export function useField<Values extends FieldValues, Name extends FieldPath<Values>>(
  form: FormState<Values>,
  name: Name,
): BoundField<FieldPathValue<Values, Name>> {
  useShown(form, name);
  return {
    value: get(form.values, name),
    error: problemAt(form.problems, name),
    onChange: (value) => form.set(name, value),
  };
}
