import { gzipSync } from 'node:zlib';
import { getMapPositions, listLines } from '#shared/fleet/contracts';
import { percentile, timed, totalOf } from './tally';

const WARM_UPS = 20;
const REQUESTS = 40;
const COLD_STARTS = 3;

async function measureList(portal, search) {
  const list = () => portal.admin(listLines, { search });
  const times = [];
  for (let made = 0; made < WARM_UPS + REQUESTS; made++) times.push(await timed(list));
  let page;
  const tally = await portal.measure(async () => (page = await list()));
  if (page.items.length === 0) throw new Error(`No line matches "${search}"`);
  return {
    readUnits: totalOf(tally, 'readUnits'),
    kb: Buffer.byteLength(JSON.stringify(page)) / 1000,
    ms: percentile(times.slice(WARM_UPS), 0.95),
  };
}

/** A new process, from before it loads its code until it has answered. */
async function measureCold(portal) {
  const times = [];
  for (let made = 0; made < COLD_STARTS; made++) {
    portal.runners.get('api').kill();
    portal.runners.get('authorizer').kill();
    times.push(await timed(() => portal.admin(listLines, {})));
  }
  return percentile(times, 0.5);
}

export async function measureOverview(portal) {
  const positions = await portal.admin(getMapPositions, {});
  return {
    page: await measureList(portal, ''),
    search: await measureList(portal, 'harare'),
    coldMs: await measureCold(portal),
    positionsKb: gzipSync(JSON.stringify(positions)).length / 1000,
  };
}
