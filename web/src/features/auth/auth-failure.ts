/**
 * - `unreachable`: a slow or broken link. The session is kept.
 * - `unreadable`: what the browser stored is not a whole session.
 * - `stale`: the API refuses even a fresh token.
 * - `refused`: the user is disabled, or has no profile.
 */
type Kind = 'unreachable' | 'unreadable' | 'stale' | 'refused';

export class AuthFailure extends Error {
  constructor(
    readonly kind: Kind,
    message: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}

export const SIGN_IN_AGAIN = 'Authentication data needs to be refreshed. Please sign in again.';
