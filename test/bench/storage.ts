import { DAY, HOUR } from '#shared/time/durations';
import { itemBytes } from '../../infra/local/dynamodb/capacity';
import { PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { ASSUMED } from './assumptions';

/** What DynamoDB adds to each item's size when it bills storage. */
export const ITEM_OVERHEAD = 100;

/** The bytes held once every retention period has run: items per line, by their measured sizes. */
export async function steadyStorage(portal, { blockBytes }, rollUps) {
  let main = 0;
  for await (const item of portal.database.scan(portal.table('Main'))) {
    const copies = 1 + Object.keys(item).filter((name) => /^gsi\d+pk$/.test(name)).length;
    main += copies * (itemBytes(item) + ITEM_OVERHEAD);
  }
  const kept = (count, bytes, every, retention) =>
    (count * (bytes + ITEM_OVERHEAD) * (retention + ASSUMED.expiryDelay)) / every;
  return {
    blocks: kept(Math.ceil(portal.size / 64), blockBytes, PERIOD_MS, 48 * HOUR),
    'roll-ups': kept(portal.size, rollUps.hourBytes, HOUR, 35 * DAY),
    summaries: kept(portal.size, rollUps.dayBytes, DAY, 397 * DAY),
    'main table': main,
  };
}
