import { useQuery } from '@tanstack/react-query';
import { fetchAuthSession, signOut as endSession } from 'aws-amplify/auth';
import { ApiError } from '#shared/api/errors';
import { getMe } from '#shared/users/contracts';
import { callApi } from '../../lib/api';
import { queryClient } from '../../lib/queries';

const queryKey = ['signed-in-profile'];

async function findProfile() {
  if (!(await fetchAuthSession()).tokens) return null;
  return callApi(getMe, {}).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
}

/** The signed-in user's profile, or null when nobody is signed in. */
export function useProfileQuery() {
  return useQuery({
    queryKey,
    queryFn: findProfile,
    meta: { topics: getMe.topics },
    refetchInterval: 60_000,
  });
}

export function reloadProfile(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey });
}

/** Also forgets everything fetched, so that the next user of this tab sees none of it. */
export async function signOut(): Promise<void> {
  try {
    await endSession();
  } finally {
    queryClient.setQueryData(queryKey, null);
    queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== queryKey[0] });
  }
}
