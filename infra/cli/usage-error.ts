/** Something that the person at the terminal can put right. It is shown as one line. */
export class UsageError extends Error {}

export function errorCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
