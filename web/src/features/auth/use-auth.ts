import { useQuery, type Query } from '@tanstack/react-query';
import { fetchAuthSession, signOut as signOutOfCognito } from 'aws-amplify/auth';
import { ApiError, messageOf } from '#shared/api/errors';
import { MINUTE, SECOND } from '#shared/time/durations';
import { endSession, getMe, type Profile } from '#shared/users/contracts';
import { callApi } from '../../lib/api';
import { unlessHinted } from '../../lib/hinted-polling';
import { queryClient } from '../../lib/queries';
import { AuthFailure, SIGN_IN_AGAIN } from './auth-failure';
import { forgoReturnPath } from './return-path';
import { clearStoredSession } from './stored-session';

const AUTH_TIMEOUT = 10 * SECOND;
const SIGN_OUT_WAIT = 3 * SECOND;

const queryKey = ['signed-in-profile'];
const everythingElse = { predicate: (query: Query) => query.queryKey[0] !== queryKey[0] };

function hasSession(): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new AuthFailure('unreachable', 'Authentication timeout. Please refresh the page.'));
    }, AUTH_TIMEOUT);
    fetchAuthSession()
      .then(({ tokens }) => resolve(tokens !== undefined))
      .catch((error: unknown) => {
        const isIncomplete = error instanceof Error && error.name === 'TokenRefreshException';
        const kind = isIncomplete ? 'unreadable' : 'unreachable';
        reject(new AuthFailure(kind, 'Failed to initialize authentication', messageOf(error)));
      })
      .finally(() => clearTimeout(timer));
  });
}

async function fetchProfile(): Promise<Profile | null> {
  if (!(await hasSession())) return null;
  try {
    return await callApi(getMe, {});
  } catch (error) {
    const status = error instanceof ApiError ? error.status : 0;
    if (status === 403) throw new AuthFailure('refused', messageOf(error));
    if (status !== 401) {
      throw new AuthFailure('unreachable', 'Failed to fetch user profile', messageOf(error));
    }
    if (await hasSession()) throw new AuthFailure('stale', SIGN_IN_AGAIN);
    return null;
  }
}

export function currentProfile(): Profile | null {
  return queryClient.getQueryData<Profile | null>(queryKey) ?? null;
}

function accessOf(profile: Profile | null): string {
  return JSON.stringify([
    profile?.role,
    profile?.grants ?? [],
    profile?.clientIds.toSorted(),
    profile?.levels,
  ]);
}

/** What was fetched as another user, in another role or for other clients is dropped before it can be shown. */
async function findProfile(): Promise<Profile | null> {
  const profile = await fetchProfile();
  const known = currentProfile();
  if (known?.userId !== profile?.userId) queryClient.removeQueries(everythingElse);
  else if (accessOf(known) !== accessOf(profile)) void queryClient.resetQueries(everythingElse);
  return profile;
}

/** The signed-in user's profile, or null when nobody is signed in. */
export function useProfileQuery() {
  return useQuery({
    queryKey,
    queryFn: findProfile,
    meta: { topics: getMe.topics },
    refetchInterval: unlessHinted(MINUTE),
    refetchOnWindowFocus: true,
    networkMode: 'always',
    retry: false,
  });
}

export function reloadProfile(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey });
}

/** Also forgets everything fetched, so that the next user of this tab sees none of it. */
export function forgetUser(): void {
  void queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, null);
  queryClient.removeQueries(everythingElse);
}

/** A portal that cannot be reached must not keep anyone signed in. */
async function refuseOwnTokens(): Promise<void> {
  const patience = new Promise((resolve) => setTimeout(resolve, SIGN_OUT_WAIT));
  await Promise.race([callApi(endSession, {}).catch(() => null), patience]);
}

export async function signOut(): Promise<void> {
  forgoReturnPath();
  try {
    await refuseOwnTokens();
    await signOutOfCognito();
  } finally {
    clearStoredSession();
    forgetUser();
  }
}
