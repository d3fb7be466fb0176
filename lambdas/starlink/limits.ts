import { idOf, seesAllClients, type Principal } from '#shared/access/principal';

export type Priority = 'background' | 'interactive' | 'telemetry';

export interface Spender {
  accountNumber: string;
  priority: Priority;
  /** Who asked for the call. Without one, it is the portal's own. */
  caller?: Principal;
}

export interface Limit {
  /** The counter's name. */
  name: string;
  callsPerMinute: number;
  refusal: string;
}

/** How full the account's budget may be. Jobs stop first, then clients, staff and telemetry. */
const STOPS_AT = { background: 0.7, client: 0.85, interactive: 0.95, telemetry: 1 };

/** Well under where jobs stop, so that clients can never stall them. */
const SHARE_OF_ALL_CLIENTS = 0.4;
const SHARE_OF_ONE_CLIENT = 0.2;
const CALLS_OF_ONE_CALLER = 90;

const USED_UP = "This minute's Starlink requests are used up. Please try again shortly.";

/** One user's or key's limit, over all accounts. A batch that they started is not held to it. */
export function callerLimit({ caller, priority }: Spender): Limit | null {
  const id = caller && idOf(caller);
  if (!id || priority !== 'interactive') return null;
  return {
    name: `user#${id}`,
    callsPerMinute: CALLS_OF_ONE_CALLER,
    refusal: 'You have made many Starlink requests. Please wait a minute and try again.',
  };
}

/** A caller with several clients counts against each, so that having more buys no more calls. */
export function clientLimits({ accountNumber, caller }: Spender, budget: number): Limit[] {
  if (!caller?.clientIds) return [];
  const ofEach = caller.clientIds.map((clientId) => ({
    name: `client#${accountNumber}#${clientId}`,
    callsPerMinute: Math.floor(budget * SHARE_OF_ONE_CLIENT),
    refusal:
      'Your organisation has made many Starlink requests. Please wait a minute and try again.',
  }));
  const ofAll = {
    name: `clients#${accountNumber}`,
    callsPerMinute: Math.floor(budget * SHARE_OF_ALL_CLIENTS),
    refusal: USED_UP,
  };
  return [...ofEach, ofAll];
}

export function accountLimit({ accountNumber, priority, caller }: Spender, budget: number): Limit {
  const isClients = priority === 'interactive' && caller && !seesAllClients(caller);
  return {
    name: accountNumber,
    callsPerMinute: Math.floor(budget * STOPS_AT[isClients ? 'client' : priority]),
    refusal: USED_UP,
  };
}
