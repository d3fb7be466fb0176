import { beforeAll, describe, expect, it } from 'vitest';
import { changePackage } from '#shared/catalog/contracts';
import { topUpLine } from '#shared/line-actions/contracts';
import { getDelivery } from '#shared/notices/contracts';
import { listStatementRows } from '#shared/statements/contracts';
import { getKitBatch, removeTerminal } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { readRelease, savedReleases, useUpgradedPortal } from '../support/released';
import { madeFor, outcomeOf, senderOf } from '../support/requests';
import { answerBreaks } from './interface-breaks';

describe.each(savedReleases())('what release %s left unfinished', (version) => {
  const portal = useUpgradedPortal(version);
  const { requests, topUps, packageChanges, removal, kitBatch, deliveryId } = portal.left;

  beforeAll(async () => {
    // Past every lease and pause that the release left.
    for (let round = 0; round < 3; round++) {
      portal.clock.advance(6 * MINUTE);
      for (const schedule of ['upkeep', 'requests', 'telemetry', 'notices'])
        await portal.fire(schedule);
    }
  });

  it('finishes an activation, with no step done twice', async () => {
    expect(await outcomeOf(portal, requests.halfway)).toMatchObject({ status: 'completed' });
    expect(madeFor(portal, requests.halfway)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
  });

  it('runs a request that waited for its line', async () => {
    expect(await outcomeOf(portal, requests.queued)).toMatchObject({ status: 'completed' });
  });

  it('sends a result that was not sent', async () => {
    const { requestId } = requests.unreported;
    expect(await senderOf(portal).results()).toContainEqual(expect.objectContaining({ requestId }));
  });

  it.each([
    ['top-up', topUpLine, topUps],
    ['package change', changePackage, packageChanges],
  ])('does not send an unconfirmed %s again', async (_, operation, { taken, lost }) => {
    const before = portal.starlinkCalls.length;
    await portal.admin(operation, taken);
    await expect(portal.admin(operation, lost)).rejects.toMatchObject({ status: 504 });
    const orders = portal.starlinkCalls
      .slice(before)
      .filter(({ method, path }) => method !== 'GET' && path.startsWith('/service-lines/'));
    expect(orders).toEqual([]);
  });

  it('finishes removing a terminal', async () => {
    expect(await portal.admin(removeTerminal, removal)).toMatchObject({ status: 'removed' });
    expect(terminalsOf(portal.store, removal.serviceLineNumber)).toEqual([]);
  });

  it('adds the rest of a batch of kits', async () => {
    const { items } = await portal.admin(getKitBatch, { batchId: kitBatch.batchId });
    expect(items.map(({ status }) => status)).toEqual(kitBatch.kits.map(() => 'completed'));
  });

  it('delivers a notice', async () => {
    expect(await portal.admin(getDelivery, { deliveryId })).toMatchObject({ status: 'delivered' });
  });

  it('keeps the finalised month through a sync', async () => {
    await portal.sync();
    const month = portal.left.finalisedMonth;
    const [, saved] = Object.entries(readRelease(version, 'answers.json')).find(([question]) =>
      question.includes(`/${month}/rows`),
    );
    const rows = await portal.admin(listStatementRows, { month, limit: 1000 });
    expect(rows.total).toBeGreaterThan(0);
    expect(answerBreaks(saved.body, rows, month)).toEqual([]);
  });
});
