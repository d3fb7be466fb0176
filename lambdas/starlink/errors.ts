import { ApiError } from '#shared/api/errors';

const HTTP_STATUS = {
  /** Starlink does not accept the saved client id and secret. */
  credentials: 502,
  /** Starlink answered no. Nothing changed there. */
  refused: 422,
  /** Starlink's rate limit or our own budget. Nothing changed there. */
  rate_limited: 429,
  /** No usable answer to a call that is safe to repeat, or that never left. */
  unavailable: 502,
  /** No usable answer to a call that is not safe to repeat. It may have taken effect. */
  unknown_outcome: 504,
};

type Failure = keyof typeof HTTP_STATUS;

export class StarlinkError extends ApiError {
  constructor(
    readonly failure: Failure,
    message: string,
    /** Starlink's own HTTP status, where it answered. */
    readonly starlinkStatus?: number,
    /** Whether an `unavailable` write left, so that it may have taken effect. */
    readonly mayHaveArrived = false,
  ) {
    super(HTTP_STATUS[failure], `starlink_${failure}`, message);
  }
}

/** The portal's own limits stopped the call, so it never left. */
export class OverBudget extends StarlinkError {
  constructor(message: string) {
    super('rate_limited', message);
  }
}

/** Whether a write that failed may have taken effect all the same. */
export function mayHaveTakenEffect(error: unknown): error is StarlinkError {
  if (failedWith(error, 'unavailable')) return error.mayHaveArrived;
  return failedWith(error, 'unknown_outcome');
}

export function failedWith(error: unknown, ...failures: Failure[]): error is StarlinkError {
  return error instanceof StarlinkError && failures.includes(error.failure);
}

/** The service account lacks the permission, or the account the feature. */
export function isForbidden(error: unknown): boolean {
  return failedWith(error, 'refused') && error.starlinkStatus === 403;
}
