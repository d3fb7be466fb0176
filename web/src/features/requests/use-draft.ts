import { useState } from 'react';
import type * as z from 'zod';
import { invalidInput } from '#shared/api/errors';
import type { RecurringBlocks } from '#shared/catalog/product';
import type { RequestMessage } from '#shared/requests/messages';

const BLANK = {
  accountNumber: '',
  serviceLineName: '',
  serviceLineNumber: '',
  kitId: '',
  address: '',
  latitude: '',
  longitude: '',
  productId: '',
  clientId: '',
  action: '',
  reason: '',
};

type TextName = keyof typeof BLANK;
type Values = typeof BLANK & { recurringDataBlocks: RecurringBlocks };

function valuesOf(start: Partial<RequestMessage>): Values {
  const texts = Object.entries(start).filter(([name, value]) => name in BLANK && value !== null);
  return {
    ...BLANK,
    ...Object.fromEntries(texts.map(([name, value]) => [name, String(value)])),
    recurringDataBlocks: ('recurringDataBlocks' in start && start.recurringDataBlocks) || [],
  };
}

function asSent(name: string, value: Values[keyof Values]) {
  if (typeof value !== 'string') return value.length > 0 ? value : null;
  if (name === 'latitude' || name === 'longitude') return value.trim() ? Number(value) : null;
  return value || undefined;
}

/** The values and errors of a request form that shows `fields`. */
export function useDraft(fields: string[], start: Partial<RequestMessage>) {
  const [values, setValues] = useState(() => valuesOf(start));
  const [errors, setErrors] = useState<Record<string, string>>({});

  const set = (changes: Partial<Values>) => {
    setValues((last) => ({ ...last, ...changes }));
    setErrors((last) =>
      Object.fromEntries(Object.entries(last).filter(([name]) => !(name in changes))),
    );
  };
  return {
    values,
    errors,
    set,
    has: (name: keyof Values) => fields.includes(name),
    /** The props of a text field or a select. */
    bind: (name: TextName) => ({
      value: values[name],
      error: errors[name],
      onChange: (event: { target: { value: string } }) => set({ [name]: event.target.value }),
    }),
    /** The shown fields and `fixed` as `schema` reads them, or null after showing what is wrong. */
    read<Output>(schema: z.ZodType<Output>, fixed: object = {}): Output | null {
      const shown = Object.entries(values).filter(([name]) => fields.includes(name));
      const sent = Object.fromEntries(shown.map(([name, value]) => [name, asSent(name, value)]));
      const parsed = schema.safeParse({ ...fixed, ...sent });
      setErrors(parsed.success ? {} : (invalidInput(parsed.error).fields ?? {}));
      return parsed.success ? parsed.data : null;
    },
  };
}

export type Draft = ReturnType<typeof useDraft>;
