import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#shared/time/durations';
import { EXISTS } from '../platform/tables';
import { profiles } from './profile-store';

/** A session is remembered only to outlast its token, which has 15 minutes at most. */
const MAX_ENDED_SESSIONS = 20;

/** Refuses one session's tokens. The user stays signed in on their other devices. */
export async function refuseSession(userId: string, sessionId: string): Promise<void> {
  const { endedSessions = [] } = await profiles.update(
    { userId },
    'SET #endedSessions = list_append(if_not_exists(#endedSessions, :none), :ended)',
    { condition: EXISTS, values: { none: [], ended: [sessionId] } },
  );
  if (endedSessions.length > MAX_ENDED_SESSIONS) {
    await profiles.update({ userId }, 'REMOVE #endedSessions[0]', { condition: EXISTS });
  }
}

/**
 * Refuses every token issued so far. A token's time is in whole seconds, so this takes in the rest
 * of the second and waits it out: a sign-in that follows is accepted.
 */
export async function refuseEarlierTokens(userId: string): Promise<void> {
  const tokensValidFrom = (Math.floor(Date.now() / SECOND) + 1) * SECOND;
  await profiles.set({ userId }, { tokensValidFrom }, { condition: EXISTS });
  await sleep(Math.max(0, tokensValidFrom - Date.now()));
}
