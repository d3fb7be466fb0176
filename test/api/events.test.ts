import { basename } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { listEvents } from '#shared/webhooks/contracts';
import { iam } from '../../infra/local/iam';
import { usePortal } from '../support/portal';
import { senderOf } from '../support/requests';

const portal = usePortal({ lines: 1, connected: false });
let server;

/** The server's code runs here, with the dispatcher's own rights. */
beforeAll(async () => {
  const { properties } = portal.host.template
    .resources(
      'AWS::Lambda::Function',
      z.object({ Role: z.string(), Environment: z.any().optional() }),
    )
    .find(({ metadata }) => String(metadata['aws:asset:path']).endsWith('request-dispatcher'));
  const key = iam.of(portal.host).credentialsOf(basename(properties.Role));
  vi.stubEnv('AWS_ENDPOINT_URL', portal.origin);
  vi.stubEnv('AWS_REGION', senderOf(portal).region);
  vi.stubEnv('AWS_ACCESS_KEY_ID', key.accessKeyId);
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', key.secretAccessKey);
  vi.stubEnv('MAIN_TABLE', properties.Environment.Variables.MAIN_TABLE);
  server = {
    ...(await import('../../lambdas/events/event-log')),
    ...(await import('../../lambdas/events/outbox')),
    ...(await import('../../lambdas/events/relay')),
    ...(await import('../../lambdas/outages/outage-events')),
    ...(await import('../../lambdas/platform/dynamo')),
    ...(await import('../../lambdas/platform/tables')),
    ...(await import('../../lambdas/requests/outbox-store')),
  };
});
afterAll(() => vi.unstubAllEnvs());

const outcome = (requestId, at = '2026-01-02T00:00:00.000Z') => ({
  outcomeId: `outcome-${requestId}`,
  requestId,
  messageId: null,
  type: 'activation',
  status: 'completed',
  serviceLineNumber: 'SL-1',
  reason: null,
  failedStep: null,
  accountNumber: 'ACC-1',
  at,
});
const write = (...outcomes) => server.commit(outcomes.map((each) => server.outboxWrite(each)));
const relay = (...consumers) => server.relayEvents(consumers, Date.now() + MINUTE);
const lastSequence = () => server.lastSequence();
const consumer = (name, handle) => ({ name, types: ['request.outcome'], handle });

it('sends, once and unchanged, an outcome that the first release left unsent', async () => {
  const left = outcome('left');
  const sk = `${left.at}#${left.outcomeId}`;
  await server.mainTable.put({ pk: 'REQUEST_OUTBOX', sk, outcome: left, claimedUntil: 0 });
  await portal.fire('requests');
  await portal.fire('requests');
  expect(await senderOf(portal).results()).toEqual([left]);
  expect(await portal.storedItems('REQUEST_OUTBOX')).toEqual([]);
});

it('puts an event that commits late after what a reader has seen', async () => {
  await write(outcome('prompt'));
  await relay();
  const seen = await lastSequence();
  await write(outcome('late', '2026-01-01T00:00:00.000Z'));
  await relay();
  expect(await server.eventsAfter(seen, 10)).toMatchObject({
    events: [{ sequence: seen + 1, subject: { type: 'request', id: 'late' } }],
    hasExpired: false,
  });
});

it('numbers and delivers each event once when relays overlap', async () => {
  const seen = await lastSequence();
  const ids = Array.from({ length: 40 }, (_, index) => `burst-${10 + index}`);
  await write(...ids.map((id) => outcome(id)));
  const handled = [];
  const counter = consumer('counter', async ({ subject }) => void handled.push(subject.id));
  await Promise.all([relay(counter), relay(counter)]);
  const { events } = await server.eventsAfter(seen, 100);
  expect(events.map(({ sequence }) => sequence - seen)).toEqual(ids.map((_, index) => index + 1));
  expect(handled.sort()).toEqual(ids);
});

it('keeps an event that a consumer fails on, and holds up nothing else', async () => {
  await write(outcome('bad', '2026-01-01T00:00:00.000Z'), outcome('good'));
  const handled = [];
  const fussy = consumer('fussy', async ({ subject }) => {
    if (subject.id === 'bad') throw new Error('Refused');
    handled.push(`fussy ${subject.id}`);
  });
  const easy = consumer('easy', async ({ subject }) => void handled.push(`easy ${subject.id}`));
  await expect(relay(fussy, easy)).rejects.toMatchObject({ errors: [{ message: 'Refused' }] });
  expect(handled.sort()).toEqual(['easy bad', 'easy good', 'fussy good']);
  const waiting = await portal.storedItems('EVENT_DELIVERIES#');
  expect(waiting).toMatchObject([{ consumer: 'fussy', event: { subject: { id: 'bad' } } }]);
});

it('tells a reader that the next event has expired', async () => {
  const seen = await lastSequence();
  await write(outcome('old', '2026-01-01T00:00:00.000Z'), outcome('kept'));
  await relay();
  const oldest = (await portal.storedItems('EVENT_LOG')).find((item) => item.sequence === seen + 1);
  await server.mainTable.delete({ pk: oldest.pk, sk: oldest.sk });
  expect(await server.eventsAfter(seen, 10)).toMatchObject({
    events: [{ subject: { id: 'kept' } }],
    hasExpired: true,
  });
});

it('stores and logs an outage of 30,000 lines in 120 bundles, and serves it in order', async () => {
  const seen = await lastSequence();
  const numbers = Array.from({ length: 30_000 }, (_, index) => `SL-${1_000_000 + index}-12345-12`);
  const events = numbers.flatMap((serviceLineNumber, lineIndex) => {
    const start = Date.UTC(2026, 0, 1) + lineIndex;
    const outageId = `${serviceLineNumber}.offline.${start}`;
    const after = { outageId, serviceLineNumber, kind: 'offline', start, end: null, cause: null };
    const line = {
      serviceLineNumber,
      nickname: `Site ${lineIndex}`,
      clientId: 'c',
      assignments: [],
    };
    return server.outageEventsOf({ before: null, after }, line, start);
  });
  const saving = await portal.measure(() => server.saveBundled(events));
  expect(await portal.storedItems('EVENT_BUNDLES')).toHaveLength(120);
  expect(saving.writeUnits).toBeLessThan(1500);

  await write(outcome('amid-outage'));
  const relaying = await portal.measure(() => portal.fire('requests'));
  expect(relaying.writeUnits).toBeLessThan(6000);
  expect(await lastSequence()).toBe(seen + 30_001);
  expect(await senderOf(portal).results()).toContainEqual(outcome('amid-outage'));

  const page = await portal.admin(listEvents, { after: seen + 20_245, limit: 10 });
  expect(page.items.map(({ subject }) => subject.id)).toEqual(numbers.slice(20_245, 20_255));
  expect(page).toMatchObject({ nextAfter: seen + 20_255, hasMore: true, hasExpired: false });
});
