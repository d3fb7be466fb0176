import type { Found } from '../conditions/condition';
import type { Told } from './told-store';

/** The subjects that a recipient remembers under a kind of notice, each with its start. */
export function toldOf({ lasting }: Told, kind: string): [id: string, since: number][] {
  const prefix = `${kind} `;
  const entries = [...lasting].filter(([name]) => name.startsWith(prefix));
  return entries.map(([name, since]) => [name.slice(prefix.length), since]);
}

async function endsOf({ condition, standingOf }: Found, told: Told[], muted: Set<string>) {
  const { notice, ending } = condition;
  if (!notice || !ending?.findEnds) return [];
  const awaited = told.flatMap((each) => [
    ...toldOf(each, notice.kind),
    ...toldOf(each, ending.kind),
  ]);
  const starts = new Map<string, number>();
  for (const [id, since] of awaited) {
    const standing = standingOf(id);
    if (!standing?.isOver || muted.has(standing.about.serviceLineNumber ?? '')) continue;
    starts.set(id, Math.min(since, starts.get(id) ?? since));
  }
  const ends = starts.size > 0 ? await ending.findEnds(starts) : [];
  return [...ends].map(([id, at]): [string, number] => [`${ending.kind} ${id}`, at]);
}

/** When each trouble ended whose end is due to be told, by the ending's kind, a space and the id. */
export async function findEndTimes(found: Found[], told: Told[], muted: Set<string>) {
  const ends = await Promise.all(found.map((each) => endsOf(each, told, muted)));
  return new Map(ends.flat());
}
