import { toast } from 'sonner';
import { ApiError, messageOf } from '#shared/api/errors';

const UNKNOWN_OUTCOMES = ['starlink_unknown_outcome', 'no_reply'];

/** A write whose reply was lost may have taken effect, so it is not called a failure. */
export function failureTitle<Title>(title: Title, cause: unknown): Title | string {
  const isUnknown = cause instanceof ApiError && UNKNOWN_OUTCOMES.includes(cause.code);
  return isUnknown ? 'Not confirmed: check before trying again' : title;
}

/** Errors stay until they are dismissed. */
export function toastError(title: string, cause?: unknown): void {
  const description = cause === undefined ? undefined : messageOf(cause);
  toast.error(failureTitle(title, cause), {
    description: description === title ? undefined : description,
    duration: Infinity,
  });
}
