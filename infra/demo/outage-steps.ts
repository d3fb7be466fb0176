import type { OutageImport } from '#shared/outages/outage-import';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { functions } from '../local/functions';
import { silenceLine, terminalsOf } from '../simulator/conditions';
import { Random, seedOf } from '../simulator/random';
import { lines, type SimLine } from '../simulator/records';
import type { DemoStep } from './demo';

const PAST = 65 * DAY;
/** In a larger fleet, the rest have had no outage. */
const MAX_LINES = 600;
/** Not the number of clients, or all of one client's sites would have the same past. */
const STORIES = 11;
const CAUSES = [
  'power_disconnect_detected',
  'power_disconnect_detected',
  'thermal_shutdown',
  'high_time_obstruction',
  null,
];

/** Some sites have poor power, a few more failed once, and a storm took out a tenth of them. */
function pastOf(
  { serviceLineNumber }: SimLine,
  position: number,
  now: number,
): OutageImport['outages'] {
  const random = new Random(seedOf(serviceLineNumber), 1);
  const outage = (ago: number, minutes: number, cause: string | null) => ({
    serviceLineNumber,
    kind: 'offline' as const,
    start: now - ago,
    end: now - ago + minutes * MINUTE,
    cause,
  });
  if (position % STORIES === 0) {
    return Array.from({ length: 16 }, (_, turn) =>
      outage(turn * 4 * DAY + random.int(8, 70) * HOUR, random.int(20, 200), random.pick(CAUSES)),
    );
  }
  if (position % STORIES === 5)
    return [outage(3 * DAY + random.int(0, 90) * MINUTE, random.int(90, 400), null)];
  if (position % STORIES > 3) return [];
  return [
    outage(random.int(6 * 60, 40 * 24 * 60) * MINUTE, random.int(6, 50), random.pick(CAUSES)),
  ];
}

const importOutages: DemoStep = {
  name: 'outage-history',
  async run({ host, simulator: { store, now } }) {
    const fleet = lines(store).all().slice(0, MAX_LINES);
    // From the hour, so that a second try brings the same outages.
    const hour = now() - (now() % HOUR);
    const outages = fleet.flatMap((line, position) =>
      line.active && terminalsOf(store, line.serviceLineNumber).length > 0
        ? pastOf(line, position, hour)
        : [],
    );
    // The charts' history, which is imported after this, then has the same holes.
    store.inBulk(() => {
      for (const { serviceLineNumber, start, end } of outages)
        silenceLine(store, serviceLineNumber, start, end);
    });
    const event: OutageImport = {
      accountNumber: fleet[0]?.accountNumber ?? '',
      knownFrom: hour - PAST,
      outages,
    };
    await functions.of(host).invoke('outage-import', event);
  },
};

export const outageSteps: DemoStep[] = [importOutages];
