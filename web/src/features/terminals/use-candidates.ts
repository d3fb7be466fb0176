import { useEffect, useState } from 'react';
import { normaliseDeviceId } from '#shared/fleet/ids';
import {
  listRemovedTerminals,
  listSpareTerminals,
  type Candidate,
} from '#shared/terminals/contracts';
import { SECOND } from '#shared/time/durations';
import { useRead } from '../../lib/queries';

const MAX_SUGGESTIONS = 10;

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), SECOND);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 400);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function idsOf({ terminalId, kitSerial, dishSerial }: Candidate): string[] {
  return [terminalId, kitSerial, dishSerial].filter((id) => id !== null).map(normaliseDeviceId);
}

/** The terminals that could go on a line. Waits count down from the server's figure, not the browser's clock. */
export function useCandidates(serviceLineNumber: string, typed: string) {
  const now = useNow();
  const search = useSettled(typed.trim());
  const removed = useRead(listRemovedTerminals, { serviceLineNumber }, { staleMs: 0 });
  const first = useRead(listSpareTerminals, { serviceLineNumber });
  // Starlink is searched only where its first page is not everything.
  const mustSearch = first.data?.hasMore === true && search.length >= 3;
  const searched = useRead(
    listSpareTerminals,
    { serviceLineNumber, search },
    { enabled: mustSearch },
  );
  const spare = mustSearch && searched.data ? searched : first;

  const countedDown = <Item extends Candidate>(items: Item[] = [], readAt: number) =>
    items.map((item) => ({
      ...item,
      waitMs: Math.max(0, item.waitMs - Math.max(0, now - readAt)),
    }));
  const recent = countedDown(removed.data?.items, removed.dataUpdatedAt);
  const spares = countedDown(spare.data?.items, spare.dataUpdatedAt);
  const wanted = normaliseDeviceId(typed);
  return {
    recent,
    suggestions: spares
      .filter((kit) => idsOf(kit).some((id) => id.includes(wanted)))
      .slice(0, MAX_SUGGESTIONS),
    match: [...recent, ...spares].find((kit) => idsOf(kit).includes(wanted)),
    isLoading: first.isPending,
    error: first.error ?? removed.error,
  };
}
