import { useEffect } from 'react';
import { ApiError } from '#shared/api/errors';
import { createSocketTicket } from '#shared/realtime/contracts';
import { TOPICS } from '#shared/realtime/topics';
import { callApi } from '../../lib/api';
import { noteSocket } from '../../lib/hinted-polling';
import { refreshTopics, retimePolls } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { keepSocketOpen } from './hint-socket';
import { throttleHints } from './hint-throttle';

async function fetchUrl(): Promise<string> {
  try {
    return (await callApi(createSocketTicket, {})).url;
  } catch (error) {
    // The server closes a disabled user's socket. Rereading the profile tells them why.
    if (error instanceof ApiError && error.status === 403) void refreshTopics(['users']);
    throw error;
  }
}

/** Refetches what is on screen when the server hints that it changed. */
export function LiveUpdates() {
  const { userId } = useSession().profile;
  useEffect(() => {
    const refresh = throttleHints(refreshTopics, () => document.hidden);
    // A hidden tab does not poll, so it may have missed that the collector has stopped.
    const release = () => void refresh(['accounts']);
    document.addEventListener('visibilitychange', release);
    const close = keepSocketOpen({
      fetchUrl,
      onHint: refresh,
      onReconnect: () => refresh(TOPICS),
      onOpenChange(isOpen) {
        noteSocket(isOpen);
        retimePolls();
      },
    });
    return () => {
      document.removeEventListener('visibilitychange', release);
      close();
    };
  }, [userId]);
  return null;
}
