import { useEffect, useState } from 'react';
import { toast } from 'sonner';
import { SECOND } from '#shared/time/durations';

/** Counts down a lock that the server gave in seconds, so the device's own clock may be wrong. */
export function useBypassLock(initialSeconds: number) {
  const lockFor = (seconds: number) => ({ seconds, until: Date.now() + seconds * SECOND });
  const [{ seconds, until }, setLock] = useState(() => lockFor(initialSeconds));

  useEffect(() => {
    if (seconds === 0) return;
    const timer = setTimeout(() => {
      const left = Math.max(0, Math.min(seconds - 1, Math.round((until - Date.now()) / SECOND)));
      setLock({ seconds: left, until });
      if (left === 0) toast.success('Bypass mode setting is now available for changes');
    }, SECOND);
    return () => clearTimeout(timer);
  }, [seconds, until]);

  return [seconds, (next: number) => setLock(lockFor(next))] as const;
}
