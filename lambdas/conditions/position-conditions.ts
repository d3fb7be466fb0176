import { loadFleet } from '../lines/read-model';
import { readRoamingLines } from '../positions/read-positions';
import { defineCondition, oncePerMoment, type Occurrence } from './condition';
import { openLine } from './line-condition';
import { readFleetFacts } from './line-facts';

/** A silent dish is left out: it may be in a box on its way to a new address. */
const readAwayLines = oncePerMoment(async (moment): Promise<Occurrence[]> => {
  const [facts, roaming] = await Promise.all([
    readFleetFacts(moment),
    loadFleet().then((fleet) => readRoamingLines(fleet, () => 0)),
  ]);
  return roaming.flatMap(({ line, place, isAway }) => {
    const about = facts.ofLine(line.serviceLineNumber)?.about;
    if (!about || !isAway || !place.isLive) return [];
    const km = place.km ?? 0;
    const detail = `The dish reports from about ${km.toLocaleString('en-US')} km away. It was moved, or the address is wrong.`;
    // Not the time in its cell, or each new cell would end a snooze.
    return { about, detail, since: null, weight: km };
  });
});

export const farFromAddress = defineCondition({
  kind: 'far_from_address',
  isForClients: false,
  row: { label: 'Far From Address', severity: 'warn', action: openLine('See Position') },
  read: readAwayLines,
  find: (occurrences) => occurrences,
});
