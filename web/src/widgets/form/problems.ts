import { get } from 'react-hook-form';
import type * as z from 'zod';
import { ApiError, invalidInput } from '#shared/api/errors';

/** Messages by the dotted path of the input that they are about, as in the API's error body. */
export type Problems = Record<string, string>;

/** Used only where the contract has no message of its own. */
function plainMessage({ input }: { input?: unknown }): string | undefined {
  if (Number.isNaN(input)) return 'Enter a number';
  return input === undefined || input === null || input === '' ? 'This is required' : undefined;
}

export function contractProblems(schema: z.ZodType, input: unknown): Problems {
  const { error } = schema.safeParse(input, { error: plainMessage });
  return (error && invalidInput(error).fields) ?? {};
}

export function refusedFields(error: Error | null): Problems {
  return (error instanceof ApiError && error.fields) || {};
}

/** The server's verdict on a field holds until that field is edited. */
export function stillRefused(refused: Problems, sent: unknown, input: unknown): Problems {
  const isUnchanged = (path: string) =>
    JSON.stringify(get(sent, path)) === JSON.stringify(get(input, path));
  return Object.fromEntries(Object.entries(refused).filter(([path]) => isUnchanged(path)));
}

/** Renames `corrections.address` to `address`, for a form whose fields are all in `corrections`. */
export function unnested(problems: Problems, key: string | undefined): Problems {
  const fieldOf = (path: string) =>
    key && path.startsWith(`${key}.`) ? path.slice(key.length + 1) : path;
  return Object.fromEntries(
    Object.entries(problems).map(([path, message]) => [fieldOf(path), message]),
  );
}

/** A field such as `blocks` also answers for `blocks.0.count`. */
function covers(field: string, path: string): boolean {
  return path === field || path.startsWith(`${field}.`);
}

export function problemAt(problems: Problems, field: string): string | undefined {
  return Object.entries(problems).find(([path]) => covers(field, path))?.[1];
}

/** The problems that none of these fields shows, in one sentence. Empty if there are none. */
export function describeUnplaced(problems: Problems, fields: string[]): string {
  return Object.entries(problems)
    .filter(([path]) => !fields.some((field) => covers(field, path)))
    .map(([path, message]) => (path === 'body' ? message : `${path}: ${message}`))
    .join('; ');
}
