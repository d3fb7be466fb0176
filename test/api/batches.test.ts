import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import * as batches from '#shared/batches/contracts';
import {
  deleteClient,
  getClient,
  listAssignments,
  listClients,
  unassignLine,
} from '#shared/clients/contracts';
import { uploadImportRows } from '#shared/imports/contracts';
import { createPriceItem } from '#shared/pricing/contracts';
import { listAttachments } from '#shared/statements/price-contracts';
import { addKits, getKitBatch } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { updateUser } from '#shared/users/contracts';
import { functions } from '../../infra/local/functions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { AwsError } from '../../infra/local/service';
import { atResult } from '../support/batches';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 38 });
const { admin } = portal;

let linesTaken = 0;
const freeLines = (count) => portal.lines.slice(linesTaken, (linesTaken += count));
const numbersOf = (lines) => lines.map((line) => line.serviceLineNumber);

async function assignment(lines) {
  const { clientId } = await portal.addClient(`Client ${randomUUID()}`);
  const command = { type: 'assign_lines', clientId };
  return { requestId: randomUUID(), command, serviceLineNumbers: numbersOf(lines) };
}

async function settled({ batchId }) {
  await portal.settle();
  return admin(batches.getBatch, { batchId });
}

const run = async (request, call = admin) => settled(await call(batches.startBatch, request));
const itemsOf = async ({ batchId }, status, paging = {}) =>
  (await admin(batches.listBatchItems, { batchId, status, ...paging })).items;
const lineCountOf = async ({ command }) => (await admin(getClient, command)).lineCount;
const newest = async () => (await admin(batches.listBatches, { limit: 1 })).items[0];

async function killWorker() {
  await functions.of(portal.host).find('jobs').runner.kill();
  throw new AwsError('ValidationException', 'The worker is gone');
}

async function passLease() {
  await portal.settle();
  portal.clock.advance(3 * MINUTE);
  await portal.fire('upkeep');
}

function cancelAfter(position) {
  atResult(portal, position, async (proceed) => {
    await admin(batches.cancelBatch, { batchId: (await newest()).batchId });
    return proceed();
  });
}

describe('a batch', () => {
  it('goes past bad items, and retries the failed once however often that is asked', async () => {
    const lines = freeLines(3);
    const [, { serviceLineNumber }] = lines;
    const { clientId } = await portal.addClient('Example Rivals', [lines[1]]);
    const request = await assignment([{ serviceLineNumber: 'SL-0-0-0' }, ...lines, lines[0]]);
    const batch = await run(request);
    expect(batch).toMatchObject({
      status: 'finished',
      total: 4,
      counts: { succeeded: 2, failed: 2 },
    });
    expect(await itemsOf(batch, 'failed')).toMatchObject([
      { position: 0, message: 'Service line not found' },
      { label: serviceLineNumber, message: 'This service line is already assigned to a client' },
    ]);

    await admin(unassignLine, { clientId, serviceLineNumber });
    const retry = () => admin(batches.retryBatch, { batchId: batch.batchId });
    const [first, second] = await Promise.all([retry(), retry()]);
    expect(second.batchId).toBe(first.batchId);
    expect(await settled(first)).toMatchObject({ total: 2, counts: { succeeded: 1, failed: 1 } });
    expect((await settled(batch)).retriedAs).toBe(first.batchId);
    expect(await lineCountOf(request)).toBe(3);

    const { nextCursor } = await admin(batches.listBatches, { limit: 1 });
    expect((await admin(batches.listBatches, { cursor: nextCursor })).items[0].batchId).toBe(
      batch.batchId,
    );
  });

  it('answers a repeated request as the first, and other content under its id with 409', async () => {
    const request = await assignment(freeLines(2));
    const [first, second] = await Promise.all([run(request), run(request)]);
    expect(second.batchId).toBe(first.batchId);
    expect(await run(request)).toMatchObject({ batchId: first.batchId, counts: { succeeded: 2 } });
    await expect(run({ ...request, serviceLineNumbers: ['SL-0-0-0'] })).rejects.toMatchObject({
      status: 409,
    });
    expect((await run({ ...request, requestId: randomUUID() })).counts.skipped).toBe(2);
  });

  it('refuses a dry run, no lines and an unknown client', async () => {
    const request = await assignment(freeLines(1));
    await expect(run({ ...request, dryRun: true })).rejects.toThrow('has no dry run');
    await expect(run({ ...request, serviceLineNumbers: [] })).rejects.toThrow('at least one');
    const command = { type: 'assign_lines', clientId: randomUUID() };
    await expect(run({ ...request, command })).rejects.toThrow('Client not found');
    expect(await lineCountOf(request)).toBe(0);
  });

  it('carries on after a kill between an item and its result, and does no item twice', async () => {
    const request = await assignment(freeLines(4));
    atResult(portal, 1, killWorker);
    const batch = await run(request);
    expect(batch.counts).toMatchObject({ succeeded: 1, pending: 3 });
    expect(await lineCountOf(request)).toBe(2);
    await passLease();
    expect((await settled(batch)).counts).toMatchObject({ succeeded: 4, pending: 0 });
    for (const serviceLineNumber of request.serviceLineNumbers) {
      expect((await admin(listAssignments, { serviceLineNumber })).items).toHaveLength(1);
    }
  });

  it('does not call an interrupted item failed because its repeat is refused', async () => {
    const request = await assignment(freeLines(2));
    atResult(portal, 0, killWorker);
    const batch = await run(request);
    expect(await lineCountOf(request)).toBe(1);
    await admin(deleteClient, { clientId: request.command.clientId });
    await passLease();
    expect((await settled(batch)).counts).toMatchObject({ unconfirmed: 1, failed: 1 });
    expect(await itemsOf(batch, 'unconfirmed')).toMatchObject([
      { position: 0, message: expect.stringContaining('Client not found') },
    ]);
  });

  it('gives up on an item that keeps crashing, and does the rest', async () => {
    const request = await assignment(freeLines(2));
    const crash = (call, proceed) => {
      const text = JSON.stringify(call.input) ?? '';
      if (!text.includes('line.assigned') || !text.includes(request.serviceLineNumbers[0]))
        return proceed();
      throw new AwsError('ValidationException', 'Refused by the test');
    };
    portal.host.interceptors.add(crash);
    const batch = await run(request);
    portal.host.interceptors.delete(crash);
    expect(batch.counts).toMatchObject({ unconfirmed: 1, succeeded: 1 });
    await expect(admin(batches.retryBatch, batch)).rejects.toThrow('No item of this batch failed');
  });

  it('takes 30,000 items, and stops after the item in hand when cancelled', async () => {
    const unknown = Array.from({ length: 29_997 }, (_, at) => ({
      serviceLineNumber: `SL-${1_000_000 + at}-00000-00`,
    }));
    const request = await assignment([...freeLines(3), ...unknown]);
    cancelAfter(1);
    const batch = await run(request);
    expect(batch).toMatchObject({
      status: 'cancelled',
      counts: { succeeded: 2, cancelled: 29_998, pending: 0 },
    });
    expect(await lineCountOf(request)).toBe(2);
    expect(await itemsOf(batch, 'cancelled', { cursor: 29_999 })).toMatchObject([
      { label: 'SL-1029996-00000-00' },
    ]);
  });

  it('stops when its actor is disabled', async () => {
    const { userId } = await portal.addUser('leaver@example.com', 'tech_admin');
    const request = await assignment(freeLines(3));
    atResult(portal, 0, async (proceed) => {
      await admin(updateUser, { userId, enabled: false });
      return proceed();
    });
    expect(await run(request, portal.as('leaver@example.com'))).toMatchObject({
      stopReason: expect.stringContaining('leaver@example.com is not allowed'),
      counts: { succeeded: 1, cancelled: 2 },
    });
    expect(await lineCountOf(request)).toBe(1);
  });
});

describe('each kind', () => {
  it('attaches an item once through a kill, out of sight of those who may not', async () => {
    const lines = freeLines(3);
    await portal.addClient('Example Mines', lines.slice(0, 2));
    const { itemId } = await admin(createPriceItem, {
      productType: 'Services',
      name: 'Care',
      price: '10',
      currency: 'USD',
      billing: 'monthly',
    });
    const command = { type: 'attach_item', itemId, firstDay: '2027-03-01' };
    const request = { requestId: randomUUID(), command, serviceLineNumbers: numbersOf(lines) };
    atResult(portal, 0, killWorker);
    const batch = await run(request);
    await passLease();
    expect((await settled(batch)).counts).toMatchObject({ succeeded: 2, failed: 1 });
    expect((await admin(listAttachments)).total).toBe(2);

    await portal.addUser('tech@example.com', 'tech_admin');
    const tech = portal.as('tech@example.com');
    await expect(run(request, tech)).rejects.toMatchObject({ status: 403 });
    for (const operation of [batches.getBatch, batches.cancelBatch, batches.retryBatch]) {
      await expect(tech(operation, { batchId: batch.batchId })).rejects.toMatchObject({
        status: 404,
      });
    }
    const { items } = await tech(batches.listBatches, {});
    expect(items.map((each) => each.type)).not.toContain('attach_item');
  });

  it('deletes a client through a kill, and cannot be cancelled halfway', async () => {
    const { clientId } = await portal.addClient('Example Leavers', freeLines(3));
    atResult(portal, 1, killWorker);
    const batch = await run({
      requestId: randomUUID(),
      command: { type: 'delete_client', clientId },
    });
    await expect(admin(batches.cancelBatch, batch)).rejects.toMatchObject({ status: 409 });
    await passLease();
    expect((await settled(batch)).counts).toMatchObject({ succeeded: 4, pending: 0 });
    await expect(admin(getClient, { clientId })).rejects.toMatchObject({ status: 404 });
  });

  it('imports the rows of several uploads, and creates a client once through a kill', async () => {
    const rows = numbersOf(freeLines(2)).map((serviceLineNumber) => ({
      name: 'Example Farms',
      serviceLineNumber,
    }));
    const uploadIds = [];
    for (const part of [rows, [{ name: '' }, { name: 'example farms' }]]) {
      uploadIds.push((await admin(uploadImportRows, { rows: part })).uploadId);
    }
    atResult(portal, 0, killWorker);
    const batch = await run({
      requestId: randomUUID(),
      command: { type: 'import_clients' },
      uploadIds,
    });
    await passLease();
    expect((await settled(batch)).counts).toMatchObject({ succeeded: 2, failed: 1, skipped: 1 });
    expect((await admin(listClients, { search: 'farms' })).items).toMatchObject([{ lineCount: 2 }]);
  });

  it('closes the additions of a cancelled batch of kits', async () => {
    const kits = ['KIT74000001', 'KIT74000002'];
    for (const serial of kits) addSpareKit(portal.store, serial);
    cancelAfter(0);
    const { batchId } = await admin(addKits, { kits: kits.join() });
    expect((await settled({ batchId })).counts).toMatchObject({ succeeded: 1, cancelled: 1 });
    expect((await admin(getKitBatch, { batchId })).items).toMatchObject([
      { status: 'completed' },
      { status: 'failed', error: expect.stringContaining('Cancelled by') },
    ]);
  });
});
