import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '#shared/time/durations';
import { addresses, lines, terminals } from '../../infra/simulator/records';
import { setJourney } from '../../infra/simulator/telemetry/journeys';
import { usePortal } from '../support/portal';

/** What the rest of telemetry leaves of the target of 0.02 write units a row. */
const SPARE_UNITS = 0.008;

const portal = usePortal({ lines: 640 });

it('keeps to the write target with a tenth of the fleet driving at 80 km/h', async ({
  annotate,
}) => {
  const { store, clock } = portal;
  const driving = terminals(store)
    .all()
    .filter((_, position) => position % 10 === 0);
  for (const { userTerminalId, serviceLineNumber } of driving) {
    const place = addresses(store).get(lines(store).get(serviceLineNumber).addressReferenceId);
    const end = { ...place, latitude: place.latitude + 160 / 111.2 };
    const stops = [
      { at: clock.now() - HOUR, place },
      { at: clock.now() + HOUR, place: end },
    ];
    setJourney(store, userTerminalId, { stops });
  }
  await portal.passTime(MINUTE);

  portal.starlinkCalls.length = 0;
  const { usage } = await portal.measure(async () => {
    for (let minute = 0; minute < 15; minute++) await portal.passTime(MINUTE);
  });
  const unitsOf = (pattern) =>
    usage
      .filter(({ partition }) => pattern.test(partition))
      .reduce((sum, each) => sum + each.writeUnits, 0);
  const rows = portal.starlinkCalls.flatMap((call) => call.reply.body.data?.values ?? []).length;
  const perRow = unitsOf(/^(CELLS|ROAMING|TRACK)/) / rows;
  await annotate(`${perRow.toFixed(4)} write units a row for positions`);
  // In 20 km, nearly every dish leaves its cell.
  expect(unitsOf(/^TRACK/)).toBeGreaterThan(50);
  expect(perRow).toBeLessThanOrEqual(SPARE_UNITS);
});
