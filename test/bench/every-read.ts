import { operations } from '#shared/api/operations';
import { percentile, timed, totalOf } from './tally';

const REQUESTS = 3;

/** Each read that needs no input, as an admin, slowest first. It finds any that a fleet outgrows. */
export async function measureEveryRead(portal) {
  const reads = [];
  for (const operation of operations) {
    if (operation.method !== 'GET' || !operation.input.safeParse({}).success) continue;
    const read = () => portal.admin(operation, {});
    const firstMs = await timed(read);
    const times = [];
    for (let made = 0; made < REQUESTS; made++) times.push(await timed(read));
    const readUnits = totalOf(await portal.measure(read), 'readUnits');
    reads.push({ path: operation.path, firstMs, ms: percentile(times, 0.5), readUnits });
  }
  return reads.sort((a, b) => b.ms - a.ms);
}
