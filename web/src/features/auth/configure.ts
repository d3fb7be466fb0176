import { Amplify } from 'aws-amplify';
import { fetchAuthSession } from 'aws-amplify/auth';
import { Hub } from 'aws-amplify/utils';
import { toast } from 'sonner';
import type { WebConfig } from '#shared/system/contracts';
import { SECOND } from '#shared/time/durations';
import { getMe } from '#shared/users/contracts';
import { onAccessRefused } from '../../lib/api';
import { SIGN_IN_AGAIN } from './auth-failure';
import { forgoReturnPath } from './return-path';
import { dropOutdatedSession, onSessionChangeElsewhere } from './stored-session';
import { currentProfile, forgetUser, reloadProfile } from './use-auth';

const REFRESH_CHECK = 30 * SECOND;

/** Keeps this tab in step with its tokens, with other tabs, and with changes to the user. */
function watchSession(): void {
  // Renews an expired token. After a failed try, the next check or request tries again.
  setInterval(() => void fetchAuthSession().catch(() => null), REFRESH_CHECK);

  Hub.listen('auth', ({ payload }) => {
    if (payload.event !== 'tokenRefresh_failure') return;
    if (payload.data.error?.name !== 'NotAuthorizedException') return;
    if (currentProfile()) toast.info(SIGN_IN_AGAIN, { duration: 10 * SECOND });
    forgetUser();
  });

  onSessionChangeElsewhere((isSignedIn) => {
    if (isSignedIn) return void reloadProfile();
    forgoReturnPath();
    forgetUser();
  });

  onAccessRefused((operation) => {
    if (operation.id !== getMe.id) void reloadProfile();
  });
}

export function configureAuth(settings: WebConfig): void {
  const { userPoolId, userPoolClientId, userPoolEndpoint, passwordMinLength } = settings;
  dropOutdatedSession();
  Amplify.configure({
    Auth: {
      Cognito: {
        userPoolId,
        userPoolClientId,
        userPoolEndpoint: userPoolEndpoint ?? undefined,
        loginWith: { email: true },
        passwordFormat: { minLength: passwordMinLength },
      },
    },
  });
  watchSession();
}
