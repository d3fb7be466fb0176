import { seesAllClients, type Principal } from '#shared/access/principal';
import type { Line } from '../lines/line';
import { assignedSince } from '../lines/line-access';
import { perFleet, type Fleet } from '../lines/read-model';
import { readStatusVector } from '../telemetry/status-store';
import { readRoamingStays, readStays } from './stay-store';
import { whereaboutsOf, type Whereabouts } from './whereabouts';

/** Unlike telemetry, a place is hidden from a line's first client too: it may be anyone's yard. */
export function positionsVisibleFrom(caller: Principal, line: Line): number {
  return seesAllClients(caller) ? 0 : assignedSince(line);
}

export async function readWhereabouts(line: Line, from: number): Promise<Whereabouts> {
  const [stays, vector] = await Promise.all([
    readStays(line),
    readStatusVector(line.accountNumber),
  ]);
  return whereaboutsOf(line, stays, { vector, from, now: Date.now() });
}

/** By account, then line index. */
const indexedLines = perFleet(({ lines }) => {
  const accounts = new Map<string, (Line | undefined)[]>();
  for (const line of lines) {
    const own = accounts.get(line.accountNumber) ?? [];
    own[line.index] = line;
    accounts.set(line.accountNumber, own);
  }
  return accounts;
});

async function readRoamingOf(
  [accountNumber, lines]: [string, (Line | undefined)[]],
  fromOf: (line: Line) => number,
) {
  const roaming = await readRoamingStays(accountNumber);
  const vector = roaming.size > 0 ? await readStatusVector(accountNumber) : null;
  const now = Date.now();
  return [...roaming].flatMap(([index, stays]) => {
    const line = lines[index];
    if (!line) return [];
    const { place, ...state } = whereaboutsOf(line, stays, { vector, from: fromOf(line), now });
    return place && (state.isMoving || state.isAway) ? [{ line, place, ...state }] : [];
  });
}

/** Every line that moves or is away from its address. Two reads an account, and none per line. */
export async function readRoamingLines(fleet: Fleet, fromOf: (line: Line) => number) {
  const accounts = [...indexedLines(fleet)];
  return (await Promise.all(accounts.map((account) => readRoamingOf(account, fromOf)))).flat();
}
