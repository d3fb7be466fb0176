import { toast } from 'sonner';
import { messageOf } from '#shared/api/errors';

/** Errors stay until they are dismissed. */
export function toastError(title: string, cause?: unknown): void {
  const description = cause === undefined ? undefined : messageOf(cause);
  toast.error(title, {
    description: description === title ? undefined : description,
    duration: Infinity,
  });
}
