import { conflict, notFound } from '#shared/api/errors';
import type { OutageImport } from '#shared/outages/outage-import';
import { loadFleet } from '../lines/read-model';
import { findOrigin, setKnownFrom } from './origin-store';
import { applyChanges } from './outage-store';
import { newSpell } from './spell';

/** Adds an account's outages from before collection began. The rest of that time counts as up. */
export async function importOutages({ accountNumber, knownFrom, outages }: OutageImport) {
  const [origin, fleet] = await Promise.all([findOrigin(accountNumber), loadFleet()]);
  if (!origin) throw conflict('No telemetry has been collected for this account yet');

  const changes = outages.flatMap(({ serviceLineNumber, kind, start, end, cause }) => {
    const line = fleet.linesByNumber.get(serviceLineNumber);
    if (line?.accountNumber !== accountNumber) throw notFound(`Service line ${serviceLineNumber}`);
    if (start >= origin.collectedFrom) return [];
    const until = Math.min(end, origin.collectedFrom);
    return [{ before: null, after: { ...newSpell(line, kind, start, cause), end: until } }];
  });
  await applyChanges(accountNumber, changes);
  await setKnownFrom(accountNumber, Math.min(knownFrom, origin.knownFrom));
  return { imported: changes.length, skipped: outages.length - changes.length };
}
