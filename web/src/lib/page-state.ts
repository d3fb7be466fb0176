import { useLocation } from 'react-router-dom';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { readStored, store } from './browser-storage';
import { useSession } from './session';

const LIFE_MS = 30 * MINUTE;

/** Names one part of what this user's browser remembers of this page. */
export function usePageStateKey(part: string): string {
  return `page-state:${useSession().profile.userId}:${useLocation().pathname}:${part}`;
}

export function rememberPageState(key: string, value: unknown): void {
  store(key, { value, savedAt: Date.now() });
}

/** Undefined once it is 30 minutes old. */
export function recallPageState<Value>(key: string, schema: z.ZodType<Value>): Value | undefined {
  const saved = readStored(key, z.object({ value: schema, savedAt: z.number() }));
  return saved && Date.now() - saved.savedAt < LIFE_MS ? saved.value : undefined;
}
