import { EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { announce, publishEvent } from './events';

vi.stubEnv('EVENT_BUS', 'bus');
const bus = mockClient(EventBridgeClient);
beforeEach(() => void bus.reset());

it('sends an event again when a successful reply says that it failed', async () => {
  bus.resolvesOnce({ FailedEntryCount: 1 }).resolves({ FailedEntryCount: 0 });
  await publishEvent('test', {});
  expect(bus.calls()).toHaveLength(2);
});

it('throws when the bus keeps refusing an event', async () => {
  bus.resolves({ FailedEntryCount: 1 });
  await expect(publishEvent('test', {})).rejects.toThrow('The bus refused a test event');
});

it('announces a change to each client once', async () => {
  bus.resolves({});
  await announce(['lines'], { clientIds: ['a', null, 'a', 'b'] });
  const [{ Detail }] = bus.call(0).args[0].input.Entries;
  expect(JSON.parse(Detail)).toEqual({ topics: ['lines'], clientIds: ['a', 'b'], userIds: [] });
});

it('does not fail a change whose announcement is lost', async () => {
  bus.rejects(new Error('Down'));
  await expect(announce(['lines'])).resolves.toBeUndefined();
});

it('splits an audience that one event could not hold', async () => {
  bus.resolves({});
  const clientIds = Array.from({ length: 4500 }, (_, n) => `client-${n}`);
  await announce(['alerts'], { clientIds });
  const sent = bus.calls().map(({ args }) => JSON.parse(args[0].input.Entries[0].Detail).clientIds);
  expect(sent.map(({ length }) => length)).toEqual([2000, 2000, 500]);
  expect(sent.flat()).toEqual(clientIds);
});
