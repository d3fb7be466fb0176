import { expect, it } from 'vitest';
import { getLine } from '#shared/fleet/contracts';
import { DAY } from '#shared/time/durations';
import { lines } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';

const portal = usePortal();

async function pagesWritten() {
  const { usage } = await portal.measure(() => portal.sync(), 'SYNC#');
  return usage.filter((each) => each.writeUnits > 0).length;
}

it('sets aside only the pages that changed or are near their expiry', async () => {
  expect(await pagesWritten()).toBe(0);

  const [line] = portal.lines;
  lines(portal.store).put(line.serviceLineNumber, { ...line, nickname: 'Renamed' });
  expect(await pagesWritten()).toBe(1);
  expect((await portal.admin(getLine, line)).nickname).toBe('Renamed');

  portal.clock.advance(8 * DAY);
  expect(await pagesWritten()).toBe(3);
});
