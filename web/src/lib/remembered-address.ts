import { useEffect, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import * as z from 'zod';
import { recallPageState, rememberPageState, usePageStateKey } from './page-state';

/**
 * Brings back the filters that this user last had on this path, when the address names none.
 * False until they are in the address.
 */
export function useRememberedAddress(): boolean {
  const { search } = useLocation();
  const navigate = useNavigate();
  const key = usePageStateKey('address');
  const [toRestore, setToRestore] = useState(() =>
    search ? '' : recallPageState(key, z.string()),
  );
  if (toRestore && search) setToRestore('');

  useEffect(() => {
    if (toRestore) return void navigate({ search: toRestore }, { replace: true });
    const save = () => rememberPageState(key, search);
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
