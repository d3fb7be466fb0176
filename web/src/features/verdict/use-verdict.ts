import { useEffect } from 'react';
import type { LineDetail } from '#shared/fleet/contracts';
import { getLineVerdict } from '#shared/verdict/contracts';
import { useRead } from '../../lib/queries';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';

export function useVerdict({ serviceLineNumber, status }: LineDetail) {
  const query = useRead(
    getLineVerdict,
    { serviceLineNumber },
    { pollMs: STATUS_POLL_MS, staleMs: 0 },
  );
  const { refetch } = query;
  // The two are polled apart, and the verdict must not contradict the status beside it.
  useEffect(() => void refetch({ cancelRefetch: false }), [status, refetch]);
  return query;
}
