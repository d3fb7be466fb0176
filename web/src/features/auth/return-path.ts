import { paths } from '../../lib/paths';

const KEY = 'return-path';
let hasLeftOnPurpose = false;

/** Notes the page that a signed-out visitor asked for, for this tab. */
export function keepReturnPath(path: string): void {
  if (!hasLeftOnPurpose) sessionStorage.setItem(KEY, path);
}

/** After a sign-out the next user may be someone else, who should start at home. */
export function forgoReturnPath(): void {
  hasLeftOnPurpose = true;
}

export function returnPath(): string {
  const path = sessionStorage.getItem(KEY) ?? '';
  // Browsers read `//host` and `/\host` as another site.
  return /^\/(?![/\\])/.test(path) ? path : paths.home;
}

export function clearReturnPath(): void {
  hasLeftOnPurpose = false;
  sessionStorage.removeItem(KEY);
}
