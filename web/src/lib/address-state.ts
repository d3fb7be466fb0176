import { useSearchParams } from 'react-router-dom';
import type * as z from 'zod';

/**
 * Filters, sort and page, kept in the address so that links and Back work. Give every field a
 * `.catch()` default. Changing anything else returns `page` to the first.
 */
export function useAddressState<Schema extends z.ZodObject>(schema: Schema) {
  const [params, setParams] = useSearchParams();
  const state: z.output<Schema> = schema.parse(Object.fromEntries(params));

  const update = (changes: Partial<z.output<Schema>>) => {
    const defaults: Record<string, unknown> = schema.parse({});
    // From the live address: `params` may be a render behind after two quick changes.
    const next = new URLSearchParams(location.search);
    next.delete('page');
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === defaults[name]) next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, { replace: 'search' in changes, preventScrollReset: true });
  };
  return [state, update] as const;
}
