const AUTH_VERSION = '1.0.0';
const VERSION_KEY = 'auth-version';
const AMPLIFY_PREFIX = 'CognitoIdentityServiceProvider.';

export function clearStoredSession(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(AMPLIFY_PREFIX)) localStorage.removeItem(key);
  }
}

/** A release that stores sessions differently changes the version, and everyone signs in again. */
export function dropOutdatedSession(): void {
  if ((localStorage.getItem(VERSION_KEY) ?? AUTH_VERSION) !== AUTH_VERSION) clearStoredSession();
  localStorage.setItem(VERSION_KEY, AUTH_VERSION);
}

/** The refresh token lasts as long as the session, so a change to it is a sign-in or a sign-out. */
export function onSessionChangeElsewhere(listener: (isSignedIn: boolean) => void): void {
  addEventListener('storage', ({ key, newValue, storageArea }) => {
    const isSession =
      key === null || (key.startsWith(AMPLIFY_PREFIX) && key.endsWith('.refreshToken'));
    if (isSession && storageArea === localStorage) listener(newValue !== null);
  });
}
