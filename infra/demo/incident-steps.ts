import { setTimeout as sleep } from 'node:timers/promises';
import { listOwners } from '#shared/attention/contracts';
import { assignIncident, listIncidents, postIncidentUpdate } from '#shared/incidents/contracts';
import { HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { schedules } from '../local/schedules';
import { silenceLine } from '../simulator/conditions';
import { ODD_LINES } from '../simulator/demo/fleet';
import { addresses, lines, type SimLine } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import type { Demo, DemoStep } from './demo';
import { SOLAR_SITE } from './downtime-steps';

const FEWEST = 5;
const TRIES = 5;
const SPOKEN_FOR = [...Object.values(ODD_LINES).flat(), SOLAR_SITE];

const UPDATES = [
  {
    audience: 'staff',
    text: 'The utility confirms a fault at the substation, and has a crew there. No need to send anyone.',
  },
  {
    audience: 'customers',
    text: 'A power cut has taken sites in this area offline. The utility expects power back later today. Leave your dish plugged in: it reconnects by itself.',
  },
] as const;

/** The plain lines of the town that has the most. */
function largestTown({ store }: Simulator): SimLine[] {
  const towns = new Map<unknown, SimLine[]>();
  for (const [position, line] of lines(store).all().entries()) {
    if (SPOKEN_FOR.includes(position % 60)) continue;
    const town = addresses(store).get(line.addressReferenceId)?.locality;
    towns.set(town, [...(towns.get(town) ?? []), line]);
  }
  return [...towns.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** It began within the hour of telemetry that a small demo starts with, and ends by itself. */
export function addPowerCut(simulator: Simulator): void {
  const { store, now } = simulator;
  const town = largestTown(simulator);
  if (town.length < FEWEST) return;
  store.inBulk(() => {
    for (const [turn, { serviceLineNumber }] of town.entries()) {
      const from = now() - 40 * MINUTE + (turn % 5) * MINUTE;
      silenceLine(store, serviceLineNumber, from, from + 8 * HOUR);
    }
  });
}

/** A scheduled check may hold the lease. A very small or large demo has no incident at all. */
async function findIncident({ host, call }: Demo) {
  for (let tried = 0; tried < TRIES; tried++) {
    await schedules.of(host).fire('notices');
    const [incident] = (await call(listIncidents, {})).items;
    if (incident) return incident;
    await sleep(SECOND);
  }
  return null;
}

export const workOnIncident: DemoStep = {
  name: 'incident',
  async run(demo) {
    if (largestTown(demo.simulator).length < FEWEST) return;
    const incidentId = (await findIncident(demo))?.incidentId;
    if (!incidentId) return;
    const { items: staff } = await demo.call(listOwners, {});
    const ownerId = staff.find(({ name }) => name === 'Demo Technician')?.userId ?? null;
    await demo.call(assignIncident, { incidentId, ownerId });
    for (const update of UPDATES) {
      await demo.call(postIncidentUpdate, { incidentId, requestId: update.audience, ...update });
    }
  },
};
