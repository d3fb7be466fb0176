import { expect, it } from 'vitest';
import { getBatch, listBatchItems, startBatch } from '#shared/batches/contracts';
import { syncProducts } from '#shared/catalog/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { restartLine } from '../../infra/simulator/billing/controls';
import { planOf, PRODUCTS } from '../../infra/simulator/plans';
import { atResult } from '../support/batches';
import { usePortal } from '../support/portal';

const LINES = 500;
const portal = usePortal({
  lines: LINES + 1,
  connected: false,
  environment: { STARLINK_MAX_WAIT_MS: '0' },
});

const positions = Array.from({ length: LINES }, (_, position) => position);
const REPLY_LOST = positions.filter((position) => position % 25 === 3);
const REQUEST_LOST = positions.filter((position) => position % 100 === 7);
const REFUSED = positions.filter((position) => position % 50 === 11);
const KILLED_AT_PURCHASE = [20, 260];
const KILLED_AT_RESULT = [40, 303];

const numberAt = (position) => portal.lines[position].serviceLineNumber;
const purchaseAt = (position) => new RegExp(`${numberAt(position)}/data/top-up`);
const killWorker = () => functions.of(portal.host).find('jobs').runner.kill();

async function connectLinesWithTopUps() {
  const [{ productReferenceId: productId, blocks }] = PRODUCTS;
  const start = { productId, blocks: [{ productId: blocks[0].productId, count: 1 }] };
  for (const { serviceLineNumber } of portal.lines) {
    restartLine(portal.store, serviceLineNumber, { ...start, at: portal.clock.now() - 5 * DAY });
  }
  await portal.connect();
  await portal.admin(syncProducts);
  await portal.settle();
}

function injectFaults() {
  const add = (at, effect) =>
    at.forEach((each) => portal.faults.add({ path: purchaseAt(each), effect }));
  add(REPLY_LOST, 'reply-lost');
  add(REQUEST_LOST, 'request-lost');
  add(REFUSED, { refusal: 'This line cannot be topped up' });
  add(KILLED_AT_PURCHASE, 'reply-hangs');
  portal.simulator.on('call', ({ path }) => {
    if (KILLED_AT_PURCHASE.some((each) => purchaseAt(each).test(path))) void killWorker();
  });
  for (const position of KILLED_AT_RESULT) {
    atResult(portal, position, async () => {
      await killWorker();
      throw new AwsError('ValidationException', 'The worker is gone');
    });
  }
}

it(
  'tops up 500 lines once each through faults, while staff work',
  { timeout: 900_000 },
  async () => {
    await connectLinesWithTopUps();
    injectFaults();
    const request = {
      requestId: 'top-up-everyone',
      command: { type: 'top_up', count: 1 },
      serviceLineNumbers: positions.map(numberAt),
    };
    const [{ batchId }, twin] = await Promise.all(
      [1, 2].map(() => portal.admin(startBatch, request)),
    );
    expect(twin.batchId).toBe(batchId);

    let batch;
    let rounds = 0;
    do {
      // It settles when the batch has spent its share of the budget, or its worker is dead.
      await portal.settle();
      await portal.admin(renameLine, {
        serviceLineNumber: numberAt(LINES),
        nickname: `${++rounds}`,
      });
      batch = await portal.admin(getBatch, { batchId });
      portal.clock.advance(3 * MINUTE);
      await portal.fire('upkeep');
    } while (batch.counts.pending > 0 && rounds < 60);

    expect((await portal.admin(startBatch, request)).batchId).toBe(batchId);
    await portal.settle();
    const positionsOf = async (status) =>
      (await portal.admin(listBatchItems, { batchId, status })).items.map((item) => item.position);
    expect(await positionsOf('failed')).toEqual(REFUSED);
    expect(await positionsOf('unconfirmed')).toEqual(REQUEST_LOST);
    expect(batch.counts.succeeded).toBe(LINES - REFUSED.length - REQUEST_LOST.length);

    const bought = positions.map((each) => planOf(portal.store, portal.lines[each]).topUps.length);
    const notBought = [...REFUSED, ...REQUEST_LOST];
    expect(bought).toEqual(positions.map((each) => (notBought.includes(each) ? 0 : 1)));
    expect(portal.starlinkCalls.filter(({ reply }) => reply.status === 429)).toEqual([]);
    expect(rounds).toBeGreaterThan(10);
  },
);
