import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { auditWrite, type Actor } from '../audit/audit-log';
import { announce } from '../platform/events';
import type { Line } from './line';
import { saveAddedEvents } from './line-events';
import { changeLine, insertLine, reserveIndexes } from './line-store';
import { blankLine, mergeLine, type Observation } from './merge-line';
import { loadFleet } from './read-model';
import { writeToShards } from './read-model-store';

function updateLine(serviceLineNumber: string, observation: Observation, actor: Actor) {
  return changeLine(serviceLineNumber, (stored) => {
    const merged = mergeLine(stored, observation);
    if (isDeepStrictEqual(merged, stored)) return null;
    const renamed = auditWrite({
      actor,
      action: 'line.renamed',
      subject: { type: 'line', id: serviceLineNumber },
      accountNumber: stored.accountNumber,
      before: { nickname: stored.nickname },
      after: { nickname: merged.nickname },
    });
    return {
      line: { ...merged, observedAt: observation.at },
      writes: merged.nickname === stored.nickname ? [] : [renamed],
    };
  });
}

async function addLines(accountNumber: string, added: [string, Observation][], actor: Actor) {
  const firstIndex = await reserveIndexes(accountNumber, added.length);
  const add = async ([number, observation]: [string, Observation], position: number) => {
    const blank = blankLine(accountNumber, number, firstIndex + position);
    const line = { ...mergeLine(blank, observation), version: 1, observedAt: observation.at };
    // It exists already where an earlier attempt stopped short of the read model.
    return (await insertLine(line)) ? line : updateLine(number, observation, actor);
  };
  const lines = await pMap(added, add, { concurrency: 16 });
  await saveAddedEvents(lines);
  await writeToShards(lines);
  return lines;
}

/** Stores what Starlink said about some lines, writing only those that changed. */
export async function applyObservations(
  accountNumber: string,
  observations: [serviceLineNumber: string, Observation][],
  actor: Actor,
): Promise<void> {
  const { linesByNumber } = await loadFleet();
  const added = observations.filter(([number, { line }]) => line && !linesByNumber.has(number));
  const changed = observations.filter(([number, observation]) => {
    const known = linesByNumber.get(number);
    return known && !isDeepStrictEqual(mergeLine(known, observation), known);
  });

  const written: Line[] = [
    ...(added.length > 0 ? await addLines(accountNumber, added, actor) : []),
    ...(await pMap(changed, (each) => updateLine(...each, actor), { concurrency: 8 })),
  ];
  if (written.length > 0) {
    await announce(['lines', 'history'], { clientIds: written.map((line) => line.clientId) });
  }
}
