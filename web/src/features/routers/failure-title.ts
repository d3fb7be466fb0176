import { ApiError } from '#shared/api/errors';

/** A write that got no answer may have taken effect, so it is not called a failure. */
export function failureTitle(error: Error, title: string): string {
  const isUnanswered = error instanceof ApiError && [0, 504].includes(error.status);
  return isUnanswered ? 'This change was not confirmed' : title;
}
