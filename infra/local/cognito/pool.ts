import type { Tokens } from './tokens';
import type { Triggers } from './triggers';
import type { UserStore } from './user-store';

/** What each group of Cognito's actions works on. */
export interface Pool {
  users: UserStore;
  tokens: Tokens;
  triggers: Triggers;
  /** The attributes that the app client lets users set. Without a list, all. */
  writeAttributes?: string[];
  now(): number;
}

export type Actions = Record<string, (call: { input: unknown }) => unknown>;
