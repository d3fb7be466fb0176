import { useEffect, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { readStored, store } from './browser-storage';
import { useSession } from './session';

const LIFE_MS = 30 * MINUTE;

const savedSchema = z.object({ search: z.string(), savedAt: z.number() });

function recall(key: string): string {
  const saved = readStored(key, savedSchema);
  return saved && Date.now() - saved.savedAt < LIFE_MS ? saved.search : '';
}

/**
 * Brings back the filters that this user last had on this path, when the address names none.
 * False until they are in the address.
 */
export function useRememberedAddress(): boolean {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const key = `page-state:${useSession().profile.userId}:${pathname}`;
  const [toRestore, setToRestore] = useState(() => (search ? '' : recall(key)));
  if (toRestore && search) setToRestore('');

  useEffect(() => {
    if (toRestore) return void navigate({ search: toRestore }, { replace: true });
    const save = () => store(key, { search, savedAt: Date.now() });
    save();
    // Again on leaving, so that the time counts from then.
    addEventListener('pagehide', save);
    return () => {
      removeEventListener('pagehide', save);
      save();
    };
  }, [key, search, toRestore, navigate]);
  return !toRestore;
}
