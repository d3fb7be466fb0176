import { DAY, toIso } from '#shared/time/durations';
import { rollOut, rolloutInput, site } from '../../support/rollouts';

/** Far ahead, so that it opens no line. */
function scheduled({ portal }) {
  const goLiveDate = toIso(portal.clock.now() + 300 * DAY).slice(0, 10);
  return rolloutInput(portal, [site(portal, 2)], { goLiveDate });
}

async function stored(fixture) {
  fixture.rollout ??= await rollOut(fixture.portal, await scheduled(fixture));
  return fixture.rollout;
}

export const rows = {
  checkRollout: [
    'admin',
    ({ portal, accountNumber }) => ({ accountNumber, sites: [site(portal, 2)] }),
  ],
  startRollout: ['admin', scheduled],
  listRollouts: ['staff'],
  getRollout: ['staff', stored],
  stopRollout: ['admin', stored],
};
