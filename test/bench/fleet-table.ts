import { listFleetRows } from '#shared/fleet-table/contracts';
import { percentile, timed } from './tally';

const ROUNDS = 8;

const QUERIES = [
  {},
  { search: 'harare' },
  { runsOutInDays: 7, sort: 'runsOutAt' },
  { sort: 'status' },
  { sort: 'margin', order: 'desc', planName: 'priority' },
];

/** Pages of 50, in a mix of orders and filters. The first round warms the function. */
export async function measureFleetTable(portal) {
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const query of QUERIES) times.push(await timed(() => portal.admin(listFleetRows, query)));
  }
  return { ms: percentile(times.slice(QUERIES.length), 0.95) };
}
