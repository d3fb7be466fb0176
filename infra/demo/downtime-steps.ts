import { setSchedule } from '#shared/downtime/contracts';
import type { OutageImport } from '#shared/outages/outage-import';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { functions } from '../local/functions';
import { silenceLine } from '../simulator/conditions';
import { Random } from '../simulator/random';
import { lines } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import type { DemoStep } from './demo';

/** One of Imaginary Solar's lines, by position. */
export const SOLAR_SITE = 31;

const NIGHTS_BACK = 28;
const NIGHTS_AHEAD = 120;

/** Its battery lasts until after 18:00, and it wakes before 07:00. Every demo town is at UTC+2. */
function nightsAround(now: number) {
  return Array.from({ length: NIGHTS_BACK + NIGHTS_AHEAD }, (_, night) => {
    const day = floorTo(now, DAY) + (night - NIGHTS_BACK) * DAY;
    const random = new Random(day / DAY);
    return {
      start: day + 16 * HOUR + random.int(20, 110) * MINUTE,
      end: day + DAY + 5 * HOUR - random.int(10, 50) * MINUTE,
    };
  });
}

export function addSolarNights({ store, now }: Simulator): void {
  const line = lines(store).all()[SOLAR_SITE];
  if (!line) return;
  store.inBulk(() => {
    for (const { start, end } of nightsAround(now())) {
      // A demo that starts at night would otherwise have no reading of this dish at all.
      const from = end > now() ? Math.max(start, now() - 50 * MINUTE) : start;
      silenceLine(store, line.serviceLineNumber, from, end);
    }
  });
}

export const expectSolarNights: DemoStep = {
  name: 'solar-site',
  async run({ host, call, simulator: { store, now } }) {
    const line = lines(store).all()[SOLAR_SITE];
    if (!line) return;
    const { serviceLineNumber, accountNumber } = line;
    const days = [0, 1, 2, 3, 4, 5, 6];
    await call(setSchedule, {
      serviceLineNumber,
      schedule: { type: 'hours', timeZone: 'Africa/Harare', days, on: '07:00', off: '18:00' },
      daysBack: NIGHTS_BACK + 2,
    });
    // The last hour comes through the stream.
    const outages = nightsAround(now())
      .filter(({ end }) => end < now() - 2 * HOUR)
      .map((night) => ({ serviceLineNumber, kind: 'offline' as const, cause: null, ...night }));
    const event: OutageImport = { accountNumber, knownFrom: now() - NIGHTS_BACK * DAY, outages };
    await functions.of(host).invoke('outage-import', event);
  },
};
